"""A modifier that swaps the materials which geometry nodes and instances bring with them."""

from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import (
    Collection,
    GeometryNodeTree,
    GeometrySet,
    Material,
    MaterialSlot,
    Modifier,
    Object,
)

from ...blender.names import RP_CANVAS_SWAPS
from ...blender.objects import instanced
from ...blender.tree_builder import TreeBuilder, Wire, new_modifier_tree


def swapper_of(obj: Object) -> Modifier | None:
    groups = ((each, getattr(each, "node_group", None)) for each in obj.modifiers)
    return next((each for each, group in groups if group and RP_CANVAS_SWAPS in group), None)


def slot_shows(slot: MaterialSlot) -> Material | None:
    """The slot's material, or the one that the modifier puts in its place."""
    modifier = swapper_of(slot.id_data) if slot.link == "DATA" else None
    for node in modifier.node_group.nodes if modifier else ():
        if node.type == "REPLACE_MATERIAL" and node.inputs["Old"].default_value == slot.material:
            return node.inputs["New"].default_value
    return slot.material


def materials_put_in(obj: Object) -> list[Material]:
    """Those that the object's modifier swaps in."""
    nodes = modifier.node_group.nodes if (modifier := swapper_of(obj)) else ()
    return [node.inputs["New"].default_value for node in nodes if node.type == "REPLACE_MATERIAL"]


def shown_materials(obj: Object) -> list[Material | None]:
    """Every material on its evaluated geometry, however deep. None stands for faces with none."""
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return list(dict.fromkeys(each and each.original for each in _materials_in(evaluated)))


def swap_materials(obj: Object, swaps: dict[Material | None, Material | None]) -> None:
    """Replace each key by its value. A value that is its key is left as it is."""
    remove_swapper(obj)
    tree = swapping_group("Paintable", obj, swaps)
    tree[RP_CANVAS_SWAPS] = True
    modifier = obj.modifiers.new("Paintable", "NODES")
    modifier.node_group = tree
    # After even a mesh outline, which must vanish with its object.
    modifier.use_pin_to_last = True
    obj.modifiers.move(obj.modifiers.find(modifier.name), len(obj.modifiers) - 1)


def swapping_group(
    name: str, obj: Object, swaps: dict[Material | None, Material | None]
) -> GeometryNodeTree:
    tree = new_modifier_tree(name)
    builder = TreeBuilder(tree)
    geometry = builder.add("NodeGroupInput").outputs[0]
    if swaps.get(None):
        # A mesh with no slots has nothing to replace, so give its faces an empty one first.
        bare: Wire = True
        for material in filter(None, swaps):
            has_it = builder.add("GeometryNodeMaterialSelection", {0: material}).outputs[0]
            without = builder.add(
                "FunctionNodeBooleanMath", {0: bare, 1: has_it}, operation="NIMPLY"
            )
            bare = without.outputs[0]
        wires: dict[int, Wire] = {0: geometry, 1: bare}
        geometry = builder.add("GeometryNodeSetMaterial", wires).outputs[0]
    for old, new in swaps.items():
        if new != old:
            wires = {0: geometry, 2: new} | ({1: old} if old else {})
            geometry = builder.add("GeometryNodeReplaceMaterial", wires).outputs[0]
    builder.add("NodeGroupOutput", {0: geometry})
    wait_for(builder, obj.instance_collection)
    for place, node in enumerate(tree.nodes):
        node.location.x = place * 200
    return tree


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


def _materials_in(holder: Collection | Object | GeometrySet | None) -> Iterator[Material | None]:
    if isinstance(holder, Collection):
        for member in holder.all_objects:
            yield from _materials_in(member)
    elif isinstance(holder, Object):
        yield from _materials_in(instanced(holder))
        if hasattr(holder.data, "materials") or holder.modifiers:
            yield from _materials_in(holder.evaluated_geometry())
    elif holder is not None:
        if holder.mesh and holder.mesh.polygons:
            numbers = np.empty(len(holder.mesh.polygons), np.int32)
            holder.mesh.polygons.foreach_get("material_index", numbers)
            slots = list(holder.mesh.materials) or [None]
            yield from (slots[at] for at in np.unique(numbers.clip(0, len(slots) - 1)))
        for part in (holder.curves, holder.pointcloud):
            yield from filter(None, getattr(part, "materials", ()))
        for reference in holder.instance_references():
            yield from _materials_in(reference)
