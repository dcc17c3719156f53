"""What must be stepped to hold a character still, and what of that moves other things too."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from bpy.types import Object, Scene

from ...blender.keyframes import drivers
from ...blender.objects import instanced
from ...blender.rigs import character_of
from .reach import filmed_objects

_UNSEEN = {"EMPTY", "ARMATURE", "LATTICE"}


class Parts(NamedTuple):
    own: list[Object]
    borrowed: list[Object]
    """What moves them and nothing else: a parent, or a rig that they are retargeted from."""
    shared: list[Object]
    """What moves them, and is seen itself or moves the camera or something else that is seen."""


def character_parts(scene: Scene, objects: Iterable[Object]) -> Parts:
    own = _own(scene, objects)
    seen = [each for each in filmed_objects(scene) if each.type not in _UNSEEN or instanced(each)]
    cameras = [each for each in scene.objects if each.type == "CAMERA"]
    others = set(_reached([each for each in (*seen, *cameras) if each not in own], _movers, {*own}))
    movers = [each for each in _reached(own, _movers) if each not in own]
    borrowed = [each for each in movers if each not in others]
    return Parts(own, borrowed, [each for each in movers if each in others])


def _own(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """With their rigs, all that those carry, and the empties and paths that guide them."""
    found = [*objects]
    found += list(map(character_of, found))
    found += [child for each in found for child in each.children_recursive]
    filming = _reached(filter(None, [scene.camera]), lambda each: filter(None, [each.parent]))
    guides = [guide for each in found for guide in _targets(each) if guide not in filming]
    found += [each for each in guides if each.type in ("EMPTY", "CURVE")]
    return [each for each in dict.fromkeys(found) if each.type != "CAMERA"]


def _reached(
    objects: Iterable[Object],
    follow: Callable[[Object], Iterable[Object]],
    without: Container[Object] = (),
) -> list[Object]:
    found = list(dict.fromkeys(objects))
    known = set(found)
    for obj in found:
        new = [each for each in dict.fromkeys(follow(obj)) if each not in known]
        known.update(new)
        found.extend(each for each in new if each not in without)
    return found


def _movers(obj: Object) -> Iterator[Object]:
    yield from filter(None, [obj.parent])
    yield from _targets(obj)
    for modifier in obj.modifiers:
        yield from filter(None, (getattr(modifier, name, None) for name in ("object", "target")))
    if collection := instanced(obj):
        yield from collection.all_objects
    # Only rigs, since drivers also tell modifiers about the camera and the lights.
    for block in filter(None, (obj, getattr(obj.data, "shape_keys", None))):
        variables = (each for curve in drivers(block, "") for each in curve.driver.variables)
        read = (target.id for each in variables for target in each.targets)
        yield from (each for each in read if isinstance(each, Object) and each.type == "ARMATURE")


def _targets(obj: Object) -> Iterator[Object]:
    """Of its constraints, and those of its bones."""
    for holder in (obj, *(obj.pose.bones if obj.pose else ())):
        for constraint in holder.constraints:
            found = [getattr(constraint, name, None) for name in ("target", "pole_target")]
            found += [each.target for each in getattr(constraint, "targets", ())]
            yield from filter(None, found)
