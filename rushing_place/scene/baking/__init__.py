"""Baking light and occlusion for static objects, and light probes for those that move."""
