"""Which sources of rest position a file has. Each one that is read costs time on every pixel.

Geometry and materials can reach a picture in too many ways to follow, so all of them count.
"""

from collections.abc import Iterator

import bpy
from bpy.types import NodeTree, Object

from ...blender.libraries import links_from_libraries
from ...blender.names import RP_CLUMP, RP_REST, RP_SKIP
from ..library import key_of

BLENDERS_REST = "rest_position"
"""The attribute that Blender adds when an object asks for it."""
OWN_PLACE = "own place"
"""Stands for where a point is now in its object, which is all that hair and points can tell."""
_ATTRIBUTES = (BLENDERS_REST, RP_REST, RP_SKIP, RP_CLUMP)


def rest_attributes() -> tuple[str, ...]:
    """Those that some geometry may have."""
    if links_from_libraries() or bpy.data.cache_files:
        return OWN_PLACE, *_ATTRIBUTES
    geometry = *bpy.data.meshes, *bpy.data.hair_curves, *bpy.data.pointclouds
    found = {attribute.name for each in geometry for attribute in each.attributes}
    found.update(*map(_given_by_object, bpy.data.objects))
    groups = (each for each in bpy.data.node_groups if each.type == "GEOMETRY" and each.users)
    found.update(*map(_stored_by, groups))
    if bpy.data.hair_curves or bpy.data.pointclouds or bpy.data.particles:
        found.add(OWN_PLACE)
    return tuple(name for name in (OWN_PLACE, *_ATTRIBUTES) if name in found)


def _stored_by(group: NodeTree) -> Iterator[str]:
    if not key_of(group):  # The user's nodes may make hair or points. Ours make meshes.
        yield OWN_PLACE
    for node in group.nodes:
        if node.bl_idname == "GeometryNodeStoreNamedAttribute":
            name = node.inputs["Name"]
            # A name that the user's nodes work out could be any.
            yield from _ATTRIBUTES if name.is_linked and not key_of(group) else [name.default_value]
        elif node.bl_idname.startswith("GeometryNodeImport"):
            yield from _ATTRIBUTES


def _given_by_object(obj: Object) -> Iterator[str]:
    if obj.add_rest_position_attribute:
        yield BLENDERS_REST
    for modifier in [each for each in obj.modifiers if each.type == "NODES" and each.node_group]:
        for item in modifier.node_group.interface.items_tree:
            if getattr(item, "in_out", "") == "OUTPUT":
                field = getattr(modifier.properties.outputs, item.identifier, None)
                yield getattr(field, "attribute_name", "")
