"""Render docs/images/materials.jpg: toon, cel and paint, in EEVEE above and Cycles below.

python3 scripts/start.py pictures/materials
"""

import math

import bpy
import numpy as np
from bpy.types import Object, Scene

from rushing_place.scene.materials.assigning import assign_material
from scripts import IMAGES
from scripts.testbed.extension import OPERATORS, enable_extension
from scripts.testbed.rendering import render, save_picture, set_engine, set_size

PICTURE = IMAGES / "materials.jpg"


def coloured(colour: tuple[float, float, float]) -> Object:
    material = bpy.data.materials.new("Own")
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
    bpy.context.object.data.materials.append(material)
    bpy.ops.object.shade_smooth_by_angle(angle=0.9)
    return bpy.context.object


def still_life(scene: Scene) -> list[Object]:
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    bpy.ops.mesh.primitive_plane_add(size=24)
    objects = [coloured((0.62, 0.55, 0.36))]
    bpy.ops.mesh.primitive_cylinder_add(
        location=(0, 0.8, 0.35), radius=0.95, depth=0.7, vertices=64
    )
    objects.append(coloured((0.1, 0.42, 0.42)))
    bpy.ops.mesh.primitive_monkey_add(location=(0, 0.8, 1.55), rotation=(-0.15, 0, -0.3))
    bpy.ops.object.modifier_apply(
        modifier=bpy.context.object.modifiers.new("Round", "SUBSURF").name
    )
    objects.append(coloured((0.85, 0.72, 0.58)))
    bpy.ops.mesh.primitive_uv_sphere_add(
        location=(-1.45, -0.5, 0.68), radius=0.68, segments=64, ring_count=32
    )
    objects.append(coloured((0.8, 0.13, 0.06)))
    bpy.ops.mesh.primitive_torus_add(
        location=(1.2, -0.7, 0.25), major_radius=0.55, minor_radius=0.25, minor_segments=32
    )
    objects.append(coloured((0.85, 0.5, 0.06)))
    scene.camera.location, scene.camera.rotation_euler = (0, -7, 4.4), (math.radians(64.5), 0, 0)
    scene.camera.data.lens = 56
    return objects


def write_picture() -> None:
    scene = bpy.context.scene
    enable_extension()
    objects = still_life(scene)
    OPERATORS.add_time_of_day()
    scene["rp_time_of_day"] = 14.0
    scene.update_tag()
    scene.view_settings.view_transform, scene.cycles.max_bounces = "Standard", 0
    set_size(scene, 340, 272)
    columns = []
    for preset in ("toon", "cel", "paint"):
        assign_material(scene, objects, preset)
        cells = []
        for engine, samples in (("CYCLES", 20 if preset == "paint" else 6), ("BLENDER_EEVEE", 4)):
            set_engine(scene, engine, samples)
            cells.append(np.pad(render(scene), ((2, 2), (2, 2), (0, 0)), constant_values=255))
        columns.append(np.vstack(cells))
    sheet = np.hstack(columns)[2:-2, 2:-2]
    save_picture(sheet, PICTURE, 86)


if __name__ == "__main__":
    write_picture()
