"""Telling a mirror from other metal: it is polished, and flat."""

from collections.abc import Iterable
from functools import cache

from bpy.types import Node, NodeTree, Object

from .finishes import span_of
from .glass import faces_of, is_flat

_ROUGHEST = 0.1


def mirror_names(objects: Iterable[Object]) -> tuple[str, ...]:
    """Of those that have one in any slot."""
    faces = cache(faces_of)

    @cache
    def is_polished(tree: NodeTree) -> bool:
        groups = filter(None, (each.node_tree for each in tree.nodes if each.type == "GROUP"))
        return any(map(_is_polished_metal, tree.nodes)) or any(map(is_polished, groups))

    def has_mirror(obj: Object) -> bool:
        trees = (slot.material and slot.material.node_tree for slot in obj.material_slots)
        return any(
            tree and is_polished(tree) and is_flat(obj, at, faces) for at, tree in enumerate(trees)
        )

    return tuple(sorted(each.name for each in filter(has_mirror, objects)))


def _is_polished_metal(node: Node) -> bool:
    is_metal = node.type in ("BSDF_GLOSSY", "BSDF_METALLIC") or (
        node.type == "BSDF_PRINCIPLED" and span_of(node, "Metallic").most > 0.9
    )
    return is_metal and span_of(node, "Roughness").most < _ROUGHEST
