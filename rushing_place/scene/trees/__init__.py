"""Painted trees: adding them, their presets and masks, groves, and meshes for export."""
