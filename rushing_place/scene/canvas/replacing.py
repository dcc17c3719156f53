"""A modifier that swaps the materials which geometry nodes and instances bring with them."""

import bpy
from bpy.types import (
    Collection,
    GeometryNodeTree,
    Material,
    MaterialSlot,
    Modifier,
    NodeSocket,
    Object,
)

from ...blender.names import RP_CANVAS_SWAPS, RP_LOOK_STAND_IN
from ...blender.objects import swapping_modifier
from ...blender.tree_builder import TreeBuilder, Wire, new_modifier_tree
from ..surfaces.shading import swaps_of

Swaps = dict[Material | None, Material | None]


def swapper_of(obj: Object) -> Modifier | None:
    return swapping_modifier(obj, RP_CANVAS_SWAPS)


def slot_shows(slot: MaterialSlot) -> Material | None:
    """The slot's material, or the one that the modifier puts in its place."""
    swaps = swaps_of(swapper_of(slot.id_data)) if slot.link == "DATA" else {}
    return swaps.get(slot.material, slot.material)


def materials_put_in(obj: Object) -> list[Material]:
    """Those that the object's modifier swaps in."""
    return [*swaps_of(swapper_of(obj)).values()]


def swap_materials(obj: Object, swaps: Swaps, covered: list[Material | None]) -> None:
    """Replace each key by its value. A value that is its key is left as it is."""
    remove_swapper(obj)
    tree = swapping_group("Paintable", obj, swaps, covered)
    tree[RP_CANVAS_SWAPS] = True
    modifier = obj.modifiers.new("Paintable", "NODES")
    modifier.node_group = tree
    # After even a mesh outline, which must vanish with its object.
    modifier.use_pin_to_last = True
    obj.modifiers.move(obj.modifiers.find(modifier.name), len(obj.modifiers) - 1)


def swapping_group(
    name: str, obj: Object, swaps: Swaps, covered: list[Material | None]
) -> GeometryNodeTree:
    """`covered` is as `held_by` gives it."""
    tree = new_modifier_tree(name)
    builder = TreeBuilder(tree)
    geometry = builder.add("NodeGroupInput").outputs[0]
    # The look-through's grey takes its slot with it when it goes.
    if swaps.get(None) or any(RP_LOOK_STAND_IN in each for each in swaps if each):
        # A mesh with no slots has nothing to replace, so give it an empty one first.
        geometry = builder.add("GeometryNodeSetMaterial", {0: geometry, 1: False}).outputs[0]
    for old, new in swaps.items():
        if new != old:
            wires: dict[int, Wire] = {0: geometry, 2: new} | ({1: old} if old else {})
            geometry = builder.add("GeometryNodeReplaceMaterial", wires).outputs[0]
    covered = [swaps.get(each, each) for each in covered]
    # Each step makes every mesh's list of materials one longer.
    for material in covered[:1] * (len(obj.material_slots) - 1) + covered:
        geometry = _numbered_last(builder, geometry, material)
    builder.add("NodeGroupOutput", {0: geometry})
    wait_for(builder, obj.instance_collection)
    for place, node in enumerate(tree.nodes):
        node.location.x = place * 200
    return tree


def _numbered_last(
    builder: TreeBuilder, geometry: NodeSocket, material: Material | None
) -> NodeSocket:
    """Move a material to a new place in each mesh's list, where the object's slots do not reach."""
    has_it = builder.add("GeometryNodeMaterialSelection", {0: material}).outputs[0]
    faces = builder.add("GeometryNodeCaptureAttribute", {0: geometry}, domain="FACE")
    faces.capture_items.new("BOOLEAN", "Has It")
    builder.feed(faces.inputs["Has It"], has_it)
    emptied = builder.add("GeometryNodeReplaceMaterial", {0: faces.outputs[0], 1: material})
    wires: dict[int, Wire] = {0: emptied.outputs[0], 1: faces.outputs["Has It"], 2: material}
    return builder.add("GeometryNodeSetMaterial", wires).outputs[0]


def wait_for(builder: TreeBuilder, collection: Collection | None) -> None:
    """Without this, Blender may run an empty's modifier before its collection is ready."""
    if collection:
        builder.add("GeometryNodeCollectionInfo", {0: collection}, label="Wait For")


def remove_swapper(obj: Object) -> None:
    if modifier := swapper_of(obj):
        remove_modifier(obj, modifier)


def remove_modifier(obj: Object, modifier: Modifier) -> None:
    """With its group, unless another object has that."""
    tree = modifier.node_group
    obj.modifiers.remove(modifier)
    if not tree.users:
        bpy.data.node_groups.remove(tree)
