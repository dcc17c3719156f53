"""The `rushing-place` command. It runs outside Blender, and is no part of the extension."""
