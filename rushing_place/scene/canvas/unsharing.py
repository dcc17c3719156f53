"""Giving a canvas paint of its own, where Full Copy has left it sharing another scene's."""

from typing import cast

import bpy
from bpy.types import ID, Material, NodeTree, Object

from ...blender.names import RP_BEFORE, RP_CANVAS_MASK, RP_PAINTABLE, RP_SOURCE
from ..surfaces.records import MESH_MATERIAL
from .store import copied_mask


def unshare_paint(canvas: Object) -> None:
    """Boxes in one scene go on sharing theirs, and so do objects that are in other scenes too."""
    mask, scenes = canvas[RP_CANVAS_MASK], set(canvas.users_scene)
    boxes = [each for each in bpy.data.objects if each.get(RP_CANVAS_MASK) == mask]
    if not scenes or not any(b.users_scene and scenes.isdisjoint(b.users_scene) for b in boxes):
        return
    elsewhere = {obj for scene in bpy.data.scenes if scene not in scenes for obj in scene.objects}
    own = {obj for scene in scenes for obj in scene.objects if obj.is_editable} - elsewhere
    copies = _Copies(mask)
    for obj in own:
        if obj in boxes:
            obj[RP_CANVAS_MASK] = copies[mask]
        for slot in obj.material_slots:
            if (old := slot.material) and copies[old] != old:
                if slot.link == "DATA" and (obj.data.users > 1 or not obj.data.is_editable):
                    slot.link = "OBJECT"
                slot.material = cast(Material, copies[old])
        for modifier in (each for each in obj.modifiers if each.type == "NODES"):
            if (old := modifier.node_group) and copies[old] != old:
                modifier.node_group = copies[old]


class _Copies(dict[ID, ID]):
    """For a material or a node group, one that shows the new paint: itself, if it shows none."""

    def __init__(self, mask: NodeTree) -> None:
        super().__init__({mask: copied_mask(mask)})

    def __missing__(self, block: Material | NodeTree) -> ID:
        self[block] = block
        if any(self[getattr(*each)] != getattr(*each) for each in _pointers(block)):
            self[block] = copy = block.copy()
            for owner, name in _pointers(copy):
                setattr(owner, name, self[getattr(owner, name)])
            # What Revert and Make Paintable would put in its place.
            for record in filter(None, (copy, copy.get(RP_PAINTABLE), copy.get(RP_BEFORE))):
                for key in {*record.keys()} & {RP_SOURCE, "mask", "material", MESH_MATERIAL}:
                    record[key] = record[key] and self[record[key]]
        return self[block]


def _pointers(block: Material | NodeTree) -> list[tuple[bpy.types.bpy_struct, str]]:
    """Where its nodes hold groups and materials."""
    tree = block.node_tree if isinstance(block, Material) else block
    nodes = list(tree.nodes) if tree else []
    sockets = [each for node in nodes for each in node.inputs if each.type == "MATERIAL"]
    groups = [(node, "node_tree") for node in nodes if node.type == "GROUP"]
    return [each for each in (*groups, *((s, "default_value") for s in sockets)) if getattr(*each)]
