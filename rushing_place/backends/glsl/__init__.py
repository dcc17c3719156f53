"""Looks as shaders, through Blender's `gpu` module."""
