"""Telling whether a group still holds what it was made of.

A digest is made of names. Append and renaming can leave a group pointing at other data-blocks than
those that have these names, so its seal also tells what it pointed at.
"""

import hashlib
from collections.abc import Iterator

from bpy.types import ID, NodeTree

from ...blender.keyframes import drivers

_POINTING = {"GROUP", "OBJECT_INFO", "COLLECTION_INFO", "MATERIAL_SELECTION", "IMAGE_TEXTURE"}


def digest_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def seal(group: NodeTree, digest: str) -> str:
    names = sorted(each.name_full for each in _pointed_at(group) if each)
    return f"{digest} {digest_of(names)}" if names else digest


def _pointed_at(group: NodeTree) -> Iterator[ID | None]:
    for node in group.nodes:
        if node.type == "TEX_IMAGE":
            yield node.image
        elif node.type in _POINTING:
            yield getattr(node, "node_tree", None)
            values = (getattr(each, "default_value", None) for each in node.inputs)
            yield from (each for each in values if isinstance(each, ID))
    for curve in drivers(group, ""):
        yield from (each.targets[0].id for each in curve.driver.variables)
