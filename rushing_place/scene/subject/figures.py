"""Sorting a scene's objects into the whole things that a viewer would name."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property

import numpy as np
from bpy.types import Object, Scene

from ...blender.objects import instanced, is_swapped
from ...effects.fitting import Floats
from ..surfaces.choosing import is_air

_OF_A_SET, _OF_A_CLOSE_UP = 0.3, 0.55
"""The share of the frame's edge that a thing, and that a character, reaches at most."""
_TOUCHING = 0.03
"""A gap of this share of the larger thing's size still joins two parts."""


class Figure:
    """Some objects with all their children."""

    def __init__(self, roots: list[Object], members: set[Object]) -> None:
        self.roots, self.members = roots, members
        self.is_character = False

    @cached_property
    def shown(self) -> set[Object]:
        """Its objects, and those of the collections that they are instances of."""
        return {each for member in self.members for each in _with_instanced(member)}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(each.name for each in self.shown if _has_surface(each) or is_swapped(each))

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and the highest corner of a box round it, in the world."""
        corners = np.vstack([each for member in self.members for each in _corners(member)])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    @property
    def size(self) -> float:
        return float(np.linalg.norm(np.ptp(self.bounds, axis=0)))

    @property
    def shape(self) -> Floats:
        """The logarithms of its sides, from the shortest."""
        return np.log2(np.sort(np.ptp(self.bounds, axis=0)) + self.size * 0.05 + 1e-9)

    def touches(self, other: "Figure") -> bool:
        gaps = np.maximum(self.bounds[0] - other.bounds[1], other.bounds[0] - self.bounds[1])
        return bool(gaps.max() <= _TOUCHING * max(self.size, other.size))

    def joined(self, other: "Figure") -> "Figure":
        return Figure(self.roots + other.roots, self.members | other.members)


def find_figures(scene: Scene, framing: Callable[[Figure], float]) -> list[Figure]:
    """Characters, and the largest families of other objects that each make one thing.

    `framing` gives the share of the frame's edge that a figure reaches. A family that reaches
    much of it, such as all of an imported file, is a set and is looked into.
    """
    objects = set(scene.objects)
    for each in [each for each in objects if _instanced(each)]:
        if framing(instance := Figure([each], {each})) > _OF_A_CLOSE_UP:
            objects |= instance.shown
    families = _Families(objects)
    figures = _characters(families, framing)
    taken = {member for each in figures for member in each.members}
    pending = [each for each in families.objects if each.parent not in objects]
    for obj in pending:
        if obj in taken or not (figure := families.of(obj)).names:
            continue
        children = families.children.get(obj, [])
        parts = [part for part in map(families.of, children) if part.names]
        is_holder = not (_has_surface(obj) or _instanced(obj))
        is_linked_rig = any(map(_rigs_of, figure.shown - figure.members))
        is_set = framing(figure) > (_OF_A_CLOSE_UP if is_linked_rig else _OF_A_SET)
        if is_set or figure.members & taken or (is_holder and not _adhere(parts)):
            pending.extend(children)
        else:
            figure.is_character = is_linked_rig
            figures.append(figure)
    return figures


class _Families:
    """Blender's own `children` searches every object each time."""

    def __init__(self, objects: set[Object]) -> None:
        self.objects = sorted(objects, key=lambda obj: obj.name)
        self.children: dict[Object | None, list[Object]] = {}
        for each in self.objects:
            self.children.setdefault(each.parent, []).append(each)
        self.of = cache(self._of)

    def _of(self, obj: Object) -> Figure:
        members = [obj]
        for member in members:
            members.extend(self.children.get(member, ()))
        return Figure([obj], set(members))

    def around(self, members: set[Object]) -> Figure:
        """With the empties above that hold nothing else, one of which bears its name."""
        roots = sorted((each for each in members if each.parent not in members), key=str)
        figure, parent = Figure(roots, members), roots[0].parent
        while parent and self.of(parent).names <= figure.names:
            if any(each.type in ("CAMERA", "LIGHT") for each in self.children.get(parent, ())):
                break
            figure = self.of(parent) if self.of(parent).members >= members else figure
            parent = parent.parent
        return figure


def _characters(families: _Families, framing: Callable[[Figure], float]) -> list[Figure]:
    """Each armature with all that follows it. Rigs that move the same mesh are one character."""
    followers: dict[Object, list[Object]] = {}
    for obj in families.objects:
        for rig in _rigs_of(obj):
            followers.setdefault(rig, []).append(obj)
    found: list[set[Object]] = []
    for rig, moved in followers.items():
        members = {each for obj in (rig, *moved) for each in families.of(obj).members}
        # An importer may make one armature of a whole set.
        if framing(Figure([], members)) <= _OF_A_CLOSE_UP:
            joined = members.union(*(each for each in found if each & members))
            found = [*(each for each in found if not each & members), joined]
    characters = [each for each in map(families.around, found) if each.names]
    for each in characters:
        each.is_character = True
    return characters


def _rigs_of(obj: Object) -> list[Object]:
    movers = [each.object for each in obj.modifiers if each.type == "ARMATURE"]
    movers += [obj.parent] * (obj.parent_type in ("BONE", "ARMATURE"))
    if _has_surface(obj):
        movers += [each.target for each in obj.constraints if each.type == "CHILD_OF"]
    return [each for each in movers if each and each.type == "ARMATURE"]


def _adhere(parts: list[Figure]) -> bool:
    """Whether each can be reached from any other through parts that touch."""
    if len(parts) < 2:
        return True
    lows, highs = np.array([each.bounds for each in parts]).swapaxes(0, 1)
    gap = _TOUCHING * np.linalg.norm(highs.max(axis=0) - lows.min(axis=0))
    reached, is_left = [0], np.arange(len(parts)) > 0
    for index in reached:
        touching = is_left & (np.maximum(lows - highs[index], lows[index] - highs).max(1) <= gap)
        reached.extend(np.flatnonzero(touching))
        is_left &= ~touching
    return not is_left.any()


def _has_surface(obj: Object) -> bool:
    return hasattr(obj.data, "materials") and not is_air(obj)


def _instanced(obj: Object) -> list[Object]:
    return list(collection.all_objects) if (collection := instanced(obj)) else []


def _with_instanced(obj: Object) -> set[Object]:
    found, pending = {obj}, [obj]
    for each in pending:
        pending.extend(new := set(_instanced(each)) - found)
        found |= new
    return found


def _corners(obj: Object) -> Iterator[Floats]:
    matrix = np.array(obj.matrix_world)
    own = [np.array(obj.bound_box)] if _has_surface(obj) else []
    inner = [
        corners - np.array(obj.instance_collection.instance_offset)
        for each in _instanced(obj)
        for corners in _corners(each)
    ]
    for corners in own + inner:
        yield corners @ matrix[:3, :3].T + matrix[:3, 3]
