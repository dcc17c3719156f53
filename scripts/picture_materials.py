#!/usr/bin/env python3
"""Render docs/images/materials.jpg: toon, cel and paint, in EEVEE above and Cycles below.

python scripts/picture_materials.py
"""

import math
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

from rushing_place.scene.materials.assigning import assign_material

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "materials.jpg"
ops: Any = bpy.ops
context: Any = bpy.context


def coloured(colour: tuple[float, float, float]) -> Any:
    material: Any = bpy.data.materials.new("Own")
    material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
    context.object.data.materials.append(material)
    ops.object.shade_smooth_by_angle(angle=0.9)
    return context.object


def still_life(scene: Any) -> list[Any]:
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    ops.mesh.primitive_plane_add(size=24)
    objects = [coloured((0.62, 0.55, 0.36))]
    ops.mesh.primitive_cylinder_add(location=(0, 0.8, 0.35), radius=0.95, depth=0.7, vertices=64)
    objects.append(coloured((0.1, 0.42, 0.42)))
    ops.mesh.primitive_monkey_add(location=(0, 0.8, 1.55), rotation=(-0.15, 0, -0.3))
    ops.object.modifier_apply(modifier=context.object.modifiers.new("Round", "SUBSURF").name)
    objects.append(coloured((0.85, 0.72, 0.58)))
    ops.mesh.primitive_uv_sphere_add(
        location=(-1.45, -0.5, 0.68), radius=0.68, segments=64, ring_count=32
    )
    objects.append(coloured((0.8, 0.13, 0.06)))
    ring = {"major_radius": 0.55, "minor_radius": 0.25, "minor_segments": 32}
    ops.mesh.primitive_torus_add(location=(1.2, -0.7, 0.25), **ring)
    objects.append(coloured((0.85, 0.5, 0.06)))
    scene.camera.location, scene.camera.rotation_euler = (0, -7, 4.4), (math.radians(64.5), 0, 0)
    scene.camera.data.lens = 56
    return objects


def write_picture() -> None:
    scene = context.scene
    objects = still_life(scene)
    ops.rushing_place.add_time_of_day()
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
