"""Paper and ribbons on Blender's cloth, baked into the file."""
