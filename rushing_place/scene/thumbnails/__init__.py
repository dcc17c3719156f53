"""Icons of models. They are rendered in a Blender of their own, so that no open file is touched.

The command imports `batch`, `style` and what those import, which therefore need no `bpy`.
"""
