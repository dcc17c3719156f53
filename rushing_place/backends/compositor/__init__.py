"""Pixel graphs as compositor node groups. Runs inside Blender."""
