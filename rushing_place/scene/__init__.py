"""Plain functions that change a scene. Runs inside Blender."""
