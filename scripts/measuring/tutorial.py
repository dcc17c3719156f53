"""The steps of docs/tutorial.md, through the operators that its buttons call."""

from math import radians
from typing import Any

import bpy

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.surfaces.shading import styled_node

_bpy: Any = bpy
ops, context = _bpy.ops.rushing_place, _bpy.context


def build_shot(scene: Any) -> None:
    for name in ("Cube", "Light"):
        bpy.data.objects.remove(scene.objects[name])
    bpy.ops.mesh.primitive_plane_add()
    ground = context.object
    ground.scale = (200, 200, 200)
    ops.assign_material(preset="paint")
    write_inputs(styled_node(ground.active_material), {"base_colour": "#9db04a"})

    ops.add_tree(preset="oak")
    context.object.location.x = -8
    ops.add_mannequin()
    for piece in ("hat", "coat", "trousers"):
        ops.toggle_clothing(piece=piece)
    ops.add_time_of_day()
    scene["rp_time_of_day"] = 9.0
    ops.add_sky()

    scene.camera.location = (6, -2, 1)
    scene.camera.rotation_euler = (radians(98), 0, radians(90))
    ops.set_lens(millimetres=24)
    scene.frame_end = 72


def choose_look(preset: str) -> None:
    ops.apply_look(preset=preset)
    ops.fit_tones()
