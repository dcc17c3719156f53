"""Giving an element that is dropped from the Asset Browser what its operator would have."""

from bpy.types import Object, Scene

from ...blender.bounces import hold_bounces
from ...blender.objects import discard
from ...errors import UserError
from ..library import key_of
from ..surfaces.choosing import air_modifier
from .air import follow_light, own_sun
from .blood import lay_stain, surface_at
from .fire import add_firelight
from .look_through import add_look_through
from .water_shore import follow_scene


def receive_element(scene: Scene, obj: Object, preset: str) -> None:
    """The set-up that can be done before Blender has moved it under the pointer."""
    if modifier := air_modifier(obj):
        hold_bounces(scene, "air")
        if key_of(modifier.node_group) == "light_shaft" and (sun := own_sun(scene)):
            follow_light(obj, sun)
    if preset == "fire":
        add_firelight(scene, obj, obj.users_collection[0])
    follow_scene(scene)


def settle_element(scene: Scene, obj: Object, preset: str) -> bool:
    """Once it is under the pointer. Returns whether it was of a kind that needs this."""
    if preset == "blood":
        lay_stain(scene, obj)
    elif obj.type == "EMPTY":
        _look_through_at(scene, obj, preset)
    else:
        return False
    return True


def _look_through_at(scene: Scene, pointer: Object, preset: str) -> None:
    obj, _, _ = surface_at(scene, pointer.location.copy())
    discard(scene, [pointer])
    if obj is None:
        raise UserError("Drop a look-through on the character that should stay in sight.")
    add_look_through(scene, [obj], preset)
