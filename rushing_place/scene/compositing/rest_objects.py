"""What the extra layers must be told by objects, since an override hides their materials."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import Material, NodeTree, Object, Scene

from ...blender import originals
from ...blender.names import RP_SEE_THROUGH
from ...blender.originals import LOOK
from ..library import key_of
from .opacity import opacity

MOST_SLOTS = 24
"""The bits of a float. Later slots count as solid."""
_SEEN_ALPHA = 0.5  # Cycles' passes take the first surface that is at least this opaque.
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
    found = needs_of(filter(can_be_told, with_instanced(scene.objects))).values()
    return SeeThrough(any(each.cut_out for each in found), any(each.pane for each in found))


def with_instanced(objects: Iterable[Object]) -> Iterator[Object]:
    """Those that render, and those in the collections that they instance."""
    pending, opened = list(objects), set()
    for obj in pending:
        if not obj.hide_render:
            yield obj
            if (collection := obj.instance_collection) and collection not in opened:
                opened.add(collection)
                pending.extend(collection.all_objects)


def _bits(material: Material | None) -> tuple[bool, bool, bool]:
    least, most = opacity(material) if material else (1, 1)
    return most == 0, least < 1 and most >= _SEEN_ALPHA, 0 < most < _SEEN_ALPHA


def _node_kinds(group: NodeTree | None) -> set[str]:
    """Our own groups supply their rest positions, and are left out."""
    groups, kinds = [group], set()
    for each in groups:
        for node in each.nodes if each and not key_of(each) else ():
            kinds.add(node.bl_idname)
            if (inner := getattr(node, "node_tree", None)) not in groups:
                groups.append(inner)
    return kinds
