"""A scene's Unit Scale."""

from bpy.types import Scene


def metre(scene: Scene) -> float:
    """In Blender's units, as its own Add menu counts it."""
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else round(1 / units.scale_length, 4)
