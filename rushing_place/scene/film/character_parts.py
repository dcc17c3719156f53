"""What must be stepped to hold a character still, and what of that moves other things too."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material, Object, Scene

from ...blender.keyframes import drivers
from ...blender.objects import instanced
from ..surfaces.records import original_of
from ..surfaces.shading import style_swapper, swaps_of
from .reach import filmed_objects, used_by

_UNSEEN = {"EMPTY", "ARMATURE", "LATTICE"}


class Parts(NamedTuple):
    own: list[Object]
    borrowed: list[Object]
    """What moves them and nothing else: a parent, or a rig that they are retargeted from."""
    shared: list[Object]
    """What moves them, and is seen itself or used by a camera or by something else that is seen."""


def character_parts(scene: Scene, objects: Iterable[Object]) -> Parts:
    own = _own(scene, objects)
    filmed = {each for shot in bpy.data.scenes for each in filmed_objects(shot)}
    seen = {each for each in filmed if each.type not in _UNSEEN or instanced(each)}
    cameras = {each for each in bpy.data.objects if each.type == "CAMERA"}
    others = used_by((seen | cameras).difference(own), without=set(own))
    movers = [each for each in _reached(own, _movers) if each not in own]
    borrowed = [each for each in movers if each not in others]
    return Parts(own, borrowed, [each for each in movers if each in others])


def materials_of(parts: Iterable[Object]) -> set[Material]:
    """With the originals of those that are restyled, which Revert would bring back."""
    shown: set[Material | None] = set()
    for each in parts:
        shown.update(slot.material for slot in each.material_slots)
        shown.update(swaps_of(style_swapper(each)).values())
    return set(filter(None, shown | set(map(original_of, shown))))


def _own(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """With their rigs, all that those carry, and the empties and paths that guide them."""
    found = [*objects]
    found += [rig for each in found if (rig := _rig_of(each))]
    found += [child for each in found for child in each.children_recursive]
    cameras = filter(None, (scene.camera, *(marker.camera for marker in scene.timeline_markers)))
    filming = _reached(cameras, lambda each: () if each in found else _movers(each))
    guides = [guide for each in found for guide in _targets(each) if guide not in filming]
    found += [each for each in guides if each.type in ("EMPTY", "CURVE")]
    return [each for each in dict.fromkeys(found) if each.type != "CAMERA"]


def _rig_of(obj: Object) -> Object | None:
    """Not a more distant one, since a prop on a socket has timing of its own."""
    return obj.parent if obj.parent and obj.parent.type == "ARMATURE" else obj.find_armature()


def _reached(
    objects: Iterable[Object], follow: Callable[[Object], Iterable[Object]]
) -> list[Object]:
    found = list(dict.fromkeys(objects))
    known = set(found)
    for obj in found:
        new = [each for each in dict.fromkeys(follow(obj)) if each not in known]
        known.update(new)
        found.extend(new)
    return found


def _movers(obj: Object) -> Iterator[Object]:
    yield from filter(None, [obj.parent])
    yield from _targets(obj)
    for modifier in obj.modifiers:
        yield from filter(None, (getattr(modifier, name, None) for name in ("object", "target")))
    if collection := instanced(obj):
        yield from collection.all_objects
    for block in filter(None, (obj, getattr(obj.data, "shape_keys", None))):
        # The drivers of other objects also tell modifiers about the camera and the lights.
        kinds = ("ARMATURE", "EMPTY") if block != obj or obj.pose else ("ARMATURE",)
        variables = (each for curve in drivers(block, "") for each in curve.driver.variables)
        read = (target.id for each in variables for target in each.targets)
        yield from (each for each in read if isinstance(each, Object) and each.type in kinds)


def _targets(obj: Object) -> Iterator[Object]:
    """Of its constraints, and those of its bones."""
    for holder in (obj, *(obj.pose.bones if obj.pose else ())):
        for constraint in holder.constraints:
            found = [getattr(constraint, name, None) for name in ("target", "pole_target")]
            found += [each.target for each in getattr(constraint, "targets", ())]
            yield from filter(None, found)
