"""Finding the materials that may hide a character, and adding or removing their opening."""

import bpy
import numpy as np
from bpy.types import Material, NodeTree, Object

from ...blender.names import RP_LOOK_RADIUS, RP_LOOK_SLOT, RP_LOOK_STAND_IN
from ...blender.objects import is_swapped, with_instanced
from ..surfaces.choosing import is_air
from ..surfaces.held_materials import shown_materials
from ..surfaces.opening import close_tree, open_tree

_GREY = "Look-through Grey"


def open_walls(objects: list[Object], group: NodeTree) -> list[Material]:
    walls = [each for each in objects if not is_air(each)]
    materials = {slot.material for each in walls for slot in each.material_slots if slot.material}
    visible = {each.original for each in bpy.context.evaluated_depsgraph_get().objects}
    shown = {each: shown_materials(each) for each in visible.intersection(walls)}
    materials.update(each for listed in shown.values() for each in listed if each)
    # Our modifiers give those faces a material already, and would not know the grey.
    spared = set(with_instanced(filter(is_swapped, walls)))
    plain = [each for each in walls if each not in spared]
    materials |= _stand_in_for_bare(
        plain, [each for each in shown if shown[each] == [None] and each.modifiers]
    )
    for material in materials:
        if material.is_editable:
            open_tree(material.node_tree, group)
    return sorted((each for each in materials if not each.is_editable), key=lambda m: m.name)


def _stand_in_for_bare(walls: list[Object], made: list[Object]) -> set[Material]:
    """Give empty slots a grey material, since Blender's default one has no nodes to edit."""
    shaped = [each for each in walls if hasattr(each.data, "materials") and each.data.is_editable]
    shaped = [each for each in shaped if each.type != "GREASEPENCIL" and each.is_editable]
    for data in {each.data for each in shaped if not each.material_slots}:
        data.materials.append(None)
        data[RP_LOOK_SLOT] = True
    bare = [slot for each in shaped for slot in each.material_slots if not slot.material]
    if not bare:
        return set()
    grey = bpy.data.materials.new(_GREY)
    grey[RP_LOOK_STAND_IN] = _settings(grey)
    for slot in bare:
        if slot.id_data in made and RP_LOOK_SLOT in slot.id_data.data:
            slot.link = "OBJECT"  # What nodes make takes no material from the mesh.
        slot.material = grey
    return {grey}


def shut_walls(group: NodeTree) -> None:
    trees = [*bpy.data.node_groups, *(each.node_tree for each in bpy.data.materials)]
    for tree in filter(None, trees):
        if any(getattr(node, "node_tree", None) == group for node in tree.nodes):
            close_tree(tree)
    if any(RP_LOOK_RADIUS in scene for scene in bpy.data.scenes):
        return
    greys = [
        each
        for each in bpy.data.materials
        if RP_LOOK_STAND_IN in each and each[RP_LOOK_STAND_IN] == _settings(each)
    ]
    bpy.data.batch_remove(greys)
    for data in {each.data for each in bpy.data.objects if each.data and RP_LOOK_SLOT in each.data}:
        del data[RP_LOOK_SLOT]
        slots = [s for each in bpy.data.objects if each.data == data for s in each.material_slots]
        if len(data.materials) == 1 and not any(slot.material for slot in slots):
            data.materials.clear()


def _settings(material: Material) -> str:
    """Its name and values as text, which shows whether the user has edited the grey material."""
    sockets = [socket for node in material.node_tree.nodes for socket in node.inputs]
    values = [np.ravel(getattr(socket, "default_value", 0)).tolist() for socket in sockets]
    return repr((material.name, values))
