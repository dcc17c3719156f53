"""Telling a mirror from other metal: it is polished, and flat."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Material, Mesh, Node, NodeTree, Object

from .finishes import span_of
from .soft_cards import MOST_NAMES

_ROUGHEST = 0.1
_MOST_FACES = 100_000


class Mirrors(NamedTuple):
    kind: str = "Object"
    """Whether the names are those of an "Object" or a "Material"."""
    names: tuple[str, ...] = ()


def mirrors_among(objects: Iterable[Object]) -> Mirrors:
    flat_share = cache(_flat_share)

    @cache
    def is_polished(tree: NodeTree) -> bool:
        groups = filter(None, (each.node_tree for each in tree.nodes if each.type == "GROUP"))
        return any(map(_is_polished_metal, tree.nodes)) or any(map(is_polished, groups))

    def is_flat(obj: Object, slot: int) -> bool:
        if obj.type != "MESH":
            return getattr(obj.data, "dimensions", "") == "2D"
        # A cube has flat sides, but not once it is subdivided.
        is_rounded = any(each.type == "SUBSURF" for each in obj.modifiers)
        return flat_share(cast(Mesh, obj.data), slot) > (0.6 if is_rounded else 0.3)

    found: list[tuple[Object, Material]] = [
        (obj, material)
        for obj in objects
        for at, slot in enumerate(obj.material_slots)
        if (material := slot.material) and material.node_tree
        if is_polished(material.node_tree) and is_flat(obj, at)
    ]
    # The objects' Cryptomatte is there anyway.
    if len(names := {obj.name for obj, _ in found}) <= MOST_NAMES:
        return Mirrors("Object", tuple(sorted(names)))
    return Mirrors("Material", tuple(sorted({material.name for _, material in found})))


def _is_polished_metal(node: Node) -> bool:
    is_metal = node.type in ("BSDF_GLOSSY", "BSDF_METALLIC") or (
        node.type == "BSDF_PRINCIPLED" and span_of(node, "Metallic").most > 0.9
    )
    return is_metal and span_of(node, "Roughness").most < _ROUGHEST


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
