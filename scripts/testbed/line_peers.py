"""Blender's own two ways of drawing lines, at their defaults, to compare with."""

import bpy
from bpy.types import Scene


def add_freestyle(scene: Scene, width: float = 2) -> None:
    scene.render.use_freestyle = True
    settings = scene.view_layers[0].freestyle_settings
    lines = settings.linesets[0] if settings.linesets else settings.linesets.new("Lines")
    lines.linestyle = bpy.data.linestyles.new("Lines")
    lines.linestyle.thickness = width


def add_line_art(scene: Scene, radius: float = 0.012) -> None:
    with bpy.context.temp_override(scene=scene):
        bpy.ops.object.grease_pencil_add(type="LINEART_SCENE")
        bpy.context.object.modifiers[0].radius = radius
