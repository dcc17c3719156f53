"""Mesh outlines, and the smooth normals that game engines draw them with."""
