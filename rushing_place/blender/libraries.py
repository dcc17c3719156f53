"""What a file reads from others, which can change after it is saved."""

import bpy
from bpy.types import ID


def is_in_other_file(block: ID) -> bool:
    """What is packed, as Blender's own modifiers are, has a library but stays as it is."""
    return bool(block.library and not (block.library.packed_file or block.is_linked_packed))


def links_from_libraries() -> bool:
    """Whether anything that can bring geometry or materials into a picture is in another file."""
    data = bpy.data
    geometry = data.meshes, data.curves, data.hair_curves, data.pointclouds
    kinds = *geometry, data.objects, data.collections, data.materials, data.node_groups
    return bool(data.libraries) and any(is_in_other_file(each) for kind in kinds for each in kind)
