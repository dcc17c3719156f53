"""Telling what shows a clear reflection, as a mirror or a pond does: it is smooth, and flat."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Material, Mesh, Node, NodeTree, Object

from ...blender.links import Reached
from .finishes import span_of
from .opacity import value_span
from .soft_cards import MOST_NAMES

_ROUGHEST_MIRROR, _ROUGHEST_POLISH = 0.1, 0.2
_MOST_FACES = 100_000
_WAVES = ("OCEAN", "WAVE")
_Uses = list[tuple[Object, Material]]


class Reflectors(NamedTuple):
    kind: str = "Object"
    """Whether the names are those of an "Object" or a "Material"."""
    names: tuple[str, ...] = ()


def mirrors_among(objects: Iterable[Object]) -> Reflectors:
    return _named(_flat_with(objects, _is_polished_metal))


def lacquer_among(objects: Iterable[Object]) -> Reflectors:
    """What is of one dark colour, and so could turn solid black all at once at a slant."""
    return _named(_flat_with(objects, _is_dark_lacquer))


def water_among(objects: Sequence[Object]) -> Reflectors:
    seas = [each for each in objects if any(m.type in _WAVES for m in each.modifiers)]
    return _named(_flat_with(objects, _is_water) + _flat_with(seas, _is_polished_paint))


def _flat_with(objects: Iterable[Object], is_smooth: Callable[[Node], bool]) -> _Uses:
    flat_share = cache(_flat_share)

    @cache
    def is_polished(tree: NodeTree) -> bool:
        groups = filter(None, (each.node_tree for each in tree.nodes if each.type == "GROUP"))
        return any(map(is_smooth, tree.nodes)) or any(map(is_polished, groups))

    def is_flat(obj: Object, slot: int) -> bool:
        if obj.type != "MESH":
            return getattr(obj.data, "dimensions", "") == "2D"
        # A cube has flat sides, but not once it is subdivided.
        is_rounded = any(each.type == "SUBSURF" for each in obj.modifiers)
        return flat_share(cast(Mesh, obj.data), slot) > (0.6 if is_rounded else 0.3)

    return [
        (obj, material)
        for obj in objects
        for at, slot in enumerate(obj.material_slots)
        if (material := slot.material) and material.node_tree
        if is_polished(material.node_tree) and is_flat(obj, at)
    ]


def _named(found: _Uses) -> Reflectors:
    # The objects' Cryptomatte is there anyway.
    if len(names := {obj.name for obj, _ in found}) <= MOST_NAMES:
        return Reflectors("Object", tuple(sorted(names)))
    return Reflectors("Material", tuple(sorted({material.name for _, material in found})))


def _is_polished_metal(node: Node) -> bool:
    is_metal = node.type in ("BSDF_GLOSSY", "BSDF_METALLIC") or (
        node.type == "BSDF_PRINCIPLED" and span_of(node, "Metallic").most > 0.9
    )
    return is_metal and span_of(node, "Roughness").most < _ROUGHEST_MIRROR


def _is_polished_paint(node: Node) -> bool:
    if node.type != "BSDF_PRINCIPLED":
        return False
    layers = ["Roughness"] + ["Coat Roughness"] * (span_of(node, "Coat Weight").most > 0.5)
    is_smooth = any(span_of(node, each).most < _ROUGHEST_POLISH for each in layers)
    return is_smooth and all(
        span_of(node, each).least < 0.5 for each in ("Metallic", "Transmission Weight")
    )


def _is_dark_lacquer(node: Node) -> bool:
    if not _is_polished_paint(node) or span_of(node, "Alpha").least < 1:
        return False
    return value_span(Reached(node.inputs["Base Color"])).most < 0.3


def _is_water(node: Node) -> bool:
    """Going by its index of refraction, or by ripples on one plain colour."""
    if not _is_polished_paint(node) or span_of(node, "Roughness").most >= _ROUGHEST_POLISH:
        return False
    is_rippled = node.inputs["Normal"].is_linked and not node.inputs["Base Color"].is_linked
    return is_rippled or 1.2 < span_of(node, "IOR").most < 1.4


def _flat_share(mesh: Mesh, slot: int) -> float:
    """How much of a slot's area is parallel to its largest face."""
    count = len(mesh.polygons)
    if not 0 < count <= _MOST_FACES:
        return 0
    slots, areas, normals = np.empty(count, "i"), np.empty(count, "f"), np.empty((count, 3), "f")
    for name, values in (("material_index", slots), ("area", areas), ("normal", normals)):
        mesh.polygons.foreach_get(name, values.ravel())
    areas = np.where((slots == slot) & np.isfinite(areas), areas, 0)
    is_parallel = np.abs(normals @ normals[areas.argmax()]) > 0.9999
    return float(areas[is_parallel].sum() / max(areas.sum(), 1e-20))
