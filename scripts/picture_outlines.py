#!/usr/bin/env python3
"""Render the picture of docs/outlines.md.

python scripts/picture_outlines.py
"""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import enter_blender

if __name__ == "__main__":
    enter_blender(__file__)

import bpy
import numpy as np
from measuring.rendering import render, save_picture, set_engine, set_size

ops: Any = bpy.ops
context: Any = bpy.context


def painted(shape: str, colour: tuple[float, ...], **options: Any) -> Any:
    getattr(ops.mesh, f"primitive_{shape}_add")(**options)
    material: Any = bpy.data.materials.new("Paint")
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    context.object.data.materials.append(material)
    return context.object


def still_life(scene: Any) -> None:
    """Selected shapes, before a wall that is half dark."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    for x, tone in ((-10, 0.01), (10, 0.6)):
        painted("plane", (tone,) * 3, size=20, location=(x, 9, 0), rotation=(np.pi / 2, 0, 0))
    ops.object.light_add(type="SUN", rotation=(0.7, 0.5, 0.3))
    context.object.data.energy = 2.5
    shapes = [
        painted("monkey", (0.7, 0.25, 0.08), location=(0, 0, 0.8), rotation=(0, 0, 0.4)),
        painted("cube", (0.1, 0.3, 0.5), size=1, location=(-1, 0, -1.1), rotation=(0.5, 0.3, 0.7)),
        painted("cone", (0.6, 0.5, 0.1), vertices=4, radius1=0.6, location=(2.4, 5, -1.2)),
    ]
    for shape in shapes:
        shape.select_set(True)
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.6, 0.6, 0.6, 1)
    scene.camera.location, scene.camera.rotation_euler = (0, -7, 0), (np.pi / 2, 0, 0)
    scene.camera.data.lens, scene.view_settings.view_transform = 58, "Standard"


if __name__ == "__main__":
    scene = context.scene
    still_life(scene)
    set_size(scene, 320, 320)
    set_engine(scene, "CYCLES", 24)
    scene.cycles.max_bounces = 0
    ops.rushing_place.add_outline(width=4, colour=(0.5, 0.01, 0.02))
    frames = [render(scene)]
    ops.rushing_place.add_outline(adaptive=True)
    frames.append(render(scene))
    ops.rushing_place.apply_look(preset="rushing-place")
    frames.append(render(scene))
    save_picture(np.hstack(frames), Path(__file__).parents[1] / "docs/images/outlines.jpg", 85)
