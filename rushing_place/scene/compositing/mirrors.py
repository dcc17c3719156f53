"""Telling what shows a clear reflection, as a mirror or a pond does: it is smooth, and flat."""

from collections.abc import Callable, Iterable
from enum import Flag, auto
from functools import cache, reduce
from operator import or_
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Material, Mesh, Node, NodeTree, Object

from ...blender.links import Reached
from .finishes import span_of
from .opacity import value_span
from .soft_cards import MOST_NAMES

_ROUGHEST_MIRROR, _ROUGHEST_POLISH = 0.1, 0.2
_MOST_FACES = 100_000
_Use = tuple[Object, Material]


class Reflectors(NamedTuple):
    kind: str = "Object"
    """Whether the names are those of an "Object" or a "Material"."""
    names: tuple[str, ...] = ()


class Reflections(NamedTuple):
    mirrors: Reflectors
    lacquer: Reflectors
    """What would turn black all at once at a slant, or darken over a whole floor or wall."""
    water: Reflectors


class _Polish(Flag):
    METAL = auto()
    OPAQUE = auto()
    DARK = auto()
    WET = auto()
    """It is water if it is given waves."""
    WATER = auto()


class _Flatness(NamedTuple):
    """Shares of a slot's area, compared with its largest face."""

    parallel: float = 0
    in_plane: float = 0


def reflections_among(objects: Iterable[Object]) -> Reflections:
    flatness = cache(_flatness)

    @cache
    def of_tree(tree: NodeTree) -> _Polish:
        groups = filter(None, (each.node_tree for each in tree.nodes if each.type == "GROUP"))
        return reduce(or_, [*map(_polish, tree.nodes), *map(of_tree, groups)], _Polish(0))

    mirrors, lacquer, water = list[_Use](), list[_Use](), list[_Use]()
    for obj in objects:
        for at, material in enumerate(slot.material for slot in obj.material_slots):
            if not (material and material.node_tree and (polish := of_tree(material.node_tree))):
                continue
            is_flat, is_sheet = _shape(obj, at, flatness)
            has_waves = any(each.type in ("OCEAN", "WAVE") for each in obj.modifiers)
            if is_flat and _Polish.METAL in polish:
                mirrors.append((obj, material))
            if (is_flat and _Polish.DARK in polish) or (is_sheet and _Polish.OPAQUE in polish):
                lacquer.append((obj, material))
            if is_flat and (_Polish.WET if has_waves else _Polish.WATER) in polish:
                water.append((obj, material))
    # In the passes, clear water cannot be told from metal on the same object.
    is_mixed = any(len(obj.material_slots) > 1 for obj, _ in water)
    return Reflections(_named(mirrors), _named(lacquer), _named(water, by_material=is_mixed))


def _shape(obj: Object, slot: int, flatness: Callable[[Mesh, int], _Flatness]) -> list[bool]:
    """Whether the slot has flat sides, and whether one of them is much of it."""
    if obj.type != "MESH":
        return [getattr(obj.data, "dimensions", "") == "2D"] * 2
    # A cube has flat sides, but not once it is subdivided.
    least = 0.6 if any(each.type == "SUBSURF" for each in obj.modifiers) else 0.3
    return [each > least for each in flatness(cast(Mesh, obj.data), slot)]


def _named(found: list[_Use], *, by_material: bool = False) -> Reflectors:
    # The objects' Cryptomatte is there anyway.
    if len(names := {obj.name for obj, _ in found}) <= MOST_NAMES and not by_material:
        return Reflectors("Object", tuple(sorted(names)))
    return Reflectors("Material", tuple(sorted({material.name for _, material in found})))


def _polish(node: Node) -> _Polish:
    if node.type == "BSDF_GLASS":
        return _clear_polish(node)
    if node.type not in ("BSDF_PRINCIPLED", "BSDF_GLOSSY", "BSDF_METALLIC"):
        return _Polish(0)
    is_principled = node.type == "BSDF_PRINCIPLED"
    is_metal = not is_principled or span_of(node, "Metallic").most > 0.9
    is_mirror = is_metal and span_of(node, "Roughness").most < _ROUGHEST_MIRROR
    found = _Polish.METAL if is_mirror else _Polish(0)
    if not is_principled or span_of(node, "Metallic").least >= 0.5:
        return found
    is_clear = span_of(node, "Transmission Weight").least >= 0.5
    return found | (_clear_polish(node) if is_clear else _paint_polish(node))


def _clear_polish(node: Node) -> _Polish:
    """With no ripples it is glass, and shows what is behind."""
    if span_of(node, "Roughness").most >= _ROUGHEST_POLISH:
        return _Polish(0)
    return _Polish.WET | _Polish.WATER if node.inputs["Normal"].is_linked else _Polish.WET


def _paint_polish(principled: Node) -> _Polish:
    """Water is told by its index of refraction, or by ripples on one plain colour."""
    is_smooth = span_of(principled, "Roughness").most < _ROUGHEST_POLISH
    has_coat = span_of(principled, "Coat Weight").most > 0.5
    if not (
        is_smooth or (has_coat and span_of(principled, "Coat Roughness").most < _ROUGHEST_POLISH)
    ):
        return _Polish(0)
    found, colour = _Polish.WET, principled.inputs["Base Color"]
    is_rippled = principled.inputs["Normal"].is_linked and not colour.is_linked
    if is_smooth and (is_rippled or 1.2 < span_of(principled, "IOR").most < 1.4):
        found |= _Polish.WATER
    if span_of(principled, "Alpha").least < 1:
        return found
    is_dark = value_span(Reached(colour)).most < 0.3
    return found | (_Polish.OPAQUE | _Polish.DARK if is_dark else _Polish.OPAQUE)


def _flatness(mesh: Mesh, slot: int) -> _Flatness:
    count = len(mesh.polygons)
    if not 0 < count <= _MOST_FACES:
        return _Flatness()
    slots, areas = np.empty(count, "i"), np.empty(count, "f")
    normals, centres = np.empty((2, count, 3), "f")
    read = {"material_index": slots, "area": areas, "normal": normals, "center": centres}
    for name, values in read.items():
        mesh.polygons.foreach_get(name, values.ravel())
    areas = np.where((slots == slot) & np.isfinite(areas), areas, 0)
    centres[areas == 0] = 0  # They may be at no finite place.
    largest, whole = areas.argmax(), max(areas.sum(), 1e-20)
    is_parallel = np.abs(normals @ normals[largest]) > 0.9999
    is_level = np.abs((centres - centres[largest]) @ normals[largest]) < np.sqrt(whole) * 1e-3
    return _Flatness(*(areas[each].sum() / whole for each in (is_parallel, is_parallel & is_level)))
