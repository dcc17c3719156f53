"""Mesh outlines: the modifier, its parts and its material."""
