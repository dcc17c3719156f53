"""The three-light rig: key, fill and rim, on an empty that turns them together."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import bpy
from bpy.types import Object, Scene
from mathutils import Matrix, Vector

from ...blender.names import RP_LIGHT_RIG
from ...blender.objects import discard, with_children
from ...errors import UserError
from ..surfaces.bounds import shape_corners
from .lamps import RIG, fill_slots, light_in

_REACH = 3.5
"""How far the lights stand from the subject's centre, in radii of the subject."""


class _Stand(NamedTuple):
    around: float  # degrees anticlockwise from the camera
    above: float
    level: float  # the brightness that it gives a white face at the centre
    colour: tuple[float, float, float]


_STANDS = {
    "key": _Stand(-45, 35, 0.9, (1, 0.93, 0.84)),
    "fill": _Stand(60, 10, 0.22, (0.8, 0.88, 1)),
    "rim": _Stand(155, 35, 0.9, (1, 1, 1)),
}


def add_light_rig(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """Stand the key, fill and rim around these objects and their children, and return them.

    With no objects it lights all that the scene has. A rig that is there already is moved, keeps
    its balance and regains any light that it has lost.
    """
    centre, radius = _bounds(list(objects), scene)
    pivot = _pivot(scene)
    before, reach = pivot.matrix_world.median_scale, radius * _REACH
    view = scene.camera.matrix_world.translation - centre if scene.camera else Vector((0, -1, 0))
    turn = Matrix.Rotation(math.atan2(view.y, view.x), 4, "Z")
    pivot.matrix_world = Matrix.Translation(centre[:]) @ turn @ Matrix.Scale(reach, 4)
    lights = []
    for slot in RIG:
        light = light_in(scene, slot)
        if light not in scene.objects.values():
            light = _new_light(scene, slot, pivot, reach)
        elif light.parent == pivot and before:
            light.data.energy *= (reach / before) ** 2
        lights.append(light)
    fill_slots(scene, RIG, lights)
    return lights


def rig_lights(scene: Scene) -> dict[str, Object]:
    return {slot: light for slot in RIG if (light := light_in(scene, slot))}


def remove_light_rig(scene: Scene) -> None:
    parts = [*rig_lights(scene).values(), *(each for each in scene.objects if RP_LIGHT_RIG in each)]
    fill_slots(scene, RIG, [])
    discard(scene, parts)


def _bounds(objects: list[Object], scene: Scene) -> tuple[Vector, float]:
    family = with_children(objects)
    layer = scene.view_layers[0]
    layer.update()
    corners = shape_corners(layer, set(family)) or shape_corners(layer, set(scene.objects))
    if not corners:
        raise UserError("There is nothing to light. Add or select an object.")
    low, high = (Vector([end(axis) for axis in zip(*corners, strict=True)]) for end in (min, max))
    return (low + high) / 2, max((high - low).length / 2, 0.01)


def _pivot(scene: Scene) -> Object:
    pivot = next((each for each in scene.objects if RP_LIGHT_RIG in each), None)
    if pivot is None:
        pivot = bpy.data.objects.new("Light Rig", None)
        pivot[RP_LIGHT_RIG] = True
        pivot.empty_display_size = 1 / _REACH
        scene.collection.objects.link(pivot)
    return pivot


def _new_light(scene: Scene, slot: str, pivot: Object, reach: float) -> Object:
    stand = _STANDS[slot]
    lamp = bpy.data.lights.new(f"{slot.title()} Light", "POINT")
    lamp.color, lamp.shadow_soft_size = stand.colour, reach * 0.01
    lamp.energy = stand.level * (2 * math.pi * reach) ** 2
    light = bpy.data.objects.new(lamp.name, lamp)
    around, above = math.radians(stand.around), math.radians(stand.above)
    level = math.cos(above)
    light.location = (level * math.cos(around), level * math.sin(around), math.sin(above))
    light.parent = pivot
    scene.collection.objects.link(light)
    return light
