"""What the extra layers must be told by objects, since an override hides their materials."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import LayerCollection, Material, Node, NodeTree, Object, Scene

from ...blender import originals
from ...blender.names import RP_SEE_THROUGH
from ...blender.objects import with_instanced
from ...blender.originals import LOOK
from ..library import key_of
from .layers import picture_layers
from .opacity import opacity

MOST_SLOTS = 24
"""The bits of a float. Later slots count as solid."""
_SEEN_ALPHA = 0.5  # Cycles' passes take the first surface that is at least this opaque.
_SCATTERING = {"GeometryNodeObjectInfo", "GeometryNodeCollectionInfo"}
_MOVING = {"GeometryNodeSetPosition", "GeometryNodeTransform"}
# Their new faces would have rest positions with no area.
_GROWING = {"GeometryNodeExtrudeMesh", "SCREW", "SKIN", "WIREFRAME"}


class Needs(NamedTuple):
    clear: int = 0
    """A bit for each slot that has no surface to see, such as fog."""
    cut_out: int = 0
    """The same for those that passes see in places."""
    pane: int = 0
    """And for faint ones, such as windows, which leave specks in the passes of what is behind."""
    is_moved: bool = False
    """By geometry nodes, which move its generated coordinates too."""


class SeeThrough(NamedTuple):
    has_cut_outs: bool
    has_panes: bool


def needs_of(objects: Iterable[Object]) -> dict[Object, Needs]:
    """Those that have any."""
    bits, kinds = cache(_bits), cache(_node_kinds)
    found = {}
    for obj in objects:
        slots = [bits(slot.material) for slot in obj.material_slots[:MOST_SLOTS]]
        masks = [sum(each[side] << at for at, each in enumerate(slots)) for side in range(3)]
        used: set[str] = {each.type for each in obj.modifiers}
        used.update(*(kinds(each.node_group) for each in obj.modifiers if each.type == "NODES"))
        is_moved = obj.type == "MESH" and bool(used & _MOVING) and not used & _GROWING
        if any(needs := Needs(masks[0], masks[1], masks[2], is_moved)):
            found[obj] = needs
    return found


def is_solid(material: Material | None) -> bool:
    return not any(_bits(material))


def can_be_told(obj: Object) -> bool:
    return not (obj.library or obj.override_library)


def tell_objects(is_wanted: bool) -> None:
    """Give every local object the settings that it needs, or take them all back."""
    objects = [each for each in bpy.data.objects if can_be_told(each)]
    found = needs_of(objects) if is_wanted else {}
    for obj in objects:
        needs = found.get(obj, Needs())
        masks = [*map(float, (needs.clear, needs.clear | needs.cut_out | needs.pane, needs.pane))]
        if not any(masks):
            obj.pop(RP_SEE_THROUGH, None)
        elif list(obj.get(RP_SEE_THROUGH, ())) != masks:
            obj[RP_SEE_THROUGH] = masks
        if needs.is_moved:
            originals.hold(obj, LOOK, {"add_rest_position_attribute": True})
        elif obj.add_rest_position_attribute:
            originals.release(obj, LOOK)


def see_through(scene: Scene) -> SeeThrough:
    objects, kinds = rendered_objects(scene), cache(_node_kinds)
    groups = (m.node_group for each in objects for m in each.modifiers if m.type == "NODES")
    # What is scattered is usually hidden itself, and may be anywhere in the file.
    if any(each.particle_systems for each in objects) or any(
        kinds(g) & _SCATTERING for g in groups
    ):
        objects = bpy.data.objects[:]
    found = needs_of(filter(can_be_told, objects)).values()
    return SeeThrough(any(each.cut_out for each in found), any(each.pane for each in found))


def rendered_objects(scene: Scene) -> list[Object]:
    """In the picture's layers and the scene's backgrounds, with those that they instance."""
    layers, behind = [each.layer for each in picture_layers(scene)], scene
    while behind := behind.background_set:
        layers.append(behind.view_layers[0])
    for layer in layers:
        _ = layer.active_layer_collection  # Asking makes Blender fill in its collections.
    listed = [obj for layer in layers for obj in _objects_in(layer.layer_collection)]
    shown = with_instanced(each for each in listed if not each.hide_render)
    return [each for each in shown if not each.hide_render]


def materials_from_nodes(obj: Object) -> Iterator[Material]:
    """Those that its own geometry nodes set. They are in no slot, so they cannot be told."""
    for modifier in [each for each in obj.modifiers if each.type == "NODES"]:
        for node in _nodes_in(modifier.node_group):
            if node.bl_idname == "GeometryNodeSetMaterial":
                yield from filter(None, [node.inputs["Material"].default_value])


def _objects_in(branch: LayerCollection) -> Iterator[Object]:
    if not branch.collection.hide_render:
        yield from () if branch.exclude else branch.collection.objects
        for child in branch.children:
            yield from _objects_in(child)


def _bits(material: Material | None) -> tuple[bool, bool, bool]:
    least, most = opacity(material) if material else (1, 1)
    return most == 0, least < 1 and most >= _SEEN_ALPHA, 0 < most < _SEEN_ALPHA


def _node_kinds(group: NodeTree | None) -> set[str]:
    return {node.bl_idname for node in _nodes_in(group)}


def _nodes_in(group: NodeTree | None) -> Iterator[Node]:
    """Our own groups tell the extra layers what they need by attributes, and are left out."""
    groups = [group]
    for each in groups:
        for node in each.nodes if each and not key_of(each) else ():
            yield node
            if (inner := getattr(node, "node_tree", None)) not in groups:
                groups.append(inner)
