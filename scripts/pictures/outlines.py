"""Render the picture of docs/guides/outlines.md.

python3 scripts/start.py pictures/outlines
"""

import bpy
import numpy as np
from bpy.types import Object, Scene

from scripts import IMAGES
from scripts.testbed.extension import OPERATORS, enable_extension
from scripts.testbed.rendering import render, save_picture, set_engine, set_size


def painted(shape: str, colour: tuple[float, ...], **options: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")(**options)
    material = bpy.data.materials.new("Paint")
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def still_life(scene: Scene) -> None:
    """Selected shapes, before a wall that is half dark."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    for x, tone in ((-10, 0.01), (10, 0.6)):
        painted("plane", (tone,) * 3, size=20, location=(x, 9, 0), rotation=(np.pi / 2, 0, 0))
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.5, 0.3))
    bpy.context.object.data.energy = 2.5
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
    enable_extension()
    scene = bpy.context.scene
    still_life(scene)
    set_size(scene, 320, 320)
    set_engine(scene, "CYCLES", 24)
    scene.cycles.max_bounces = 0
    OPERATORS.add_outline(width=4, colour=(0.5, 0.01, 0.02))
    frames = [render(scene)]
    OPERATORS.add_outline(adaptive=True)
    frames.append(render(scene))
    OPERATORS.apply_look(preset="rushing-place")
    frames.append(render(scene))
    save_picture(np.hstack(frames), IMAGES / "outlines.jpg", 85)
