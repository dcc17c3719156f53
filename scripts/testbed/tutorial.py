"""The steps of docs/guides/tutorial.md, through the operators that its buttons call."""

from math import radians

import bpy
from bpy.types import Scene

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.surfaces.shading import styled_node

from .extension import OPERATORS
from .found import found


def build_shot(scene: Scene) -> None:
    for name in ("Cube", "Light"):
        bpy.data.objects.remove(scene.objects[name])
    bpy.ops.mesh.primitive_plane_add()
    ground = bpy.context.object
    ground.scale = (200, 200, 200)
    OPERATORS.assign_material(preset="paint")
    write_inputs(found(styled_node(ground.active_material)), {"base_colour": "#9db04a"})

    OPERATORS.add_tree(preset="oak")
    bpy.context.object.location.x = -8
    OPERATORS.add_mannequin()
    for piece in ("hat", "coat", "trousers"):
        OPERATORS.toggle_clothing(piece=piece)
    OPERATORS.add_time_of_day()
    scene["rp_time_of_day"] = 9.0
    OPERATORS.add_sky()

    scene.camera.location = (6, -2, 1)
    scene.camera.rotation_euler = (radians(98), 0, radians(90))
    OPERATORS.set_lens(millimetres=24)
    scene.frame_end = 72


def choose_look(preset: str) -> None:
    OPERATORS.apply_look(preset=preset)
    OPERATORS.fit_tones()
