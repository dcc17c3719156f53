"""The node groups that list those objects of a collection which are not disabled in renders."""

import zlib
from collections.abc import Iterable, Iterator

import bpy
from bpy.types import Collection, Node, NodeSocket, NodeTree, Object

from ...blender.drivers import Read, drive
from ...blender.keyframes import all_curves
from ...blender.names import RP_KEY, RP_LISTED
from ...blender.objects import instanced
from ...blender.tree_builder import TreeBuilder, Wire, new_modifier_tree
from ...blender.tree_layout import arrange
from ..library import key_of

KEY = "shown_objects"
_UNSEEN = ("ARMATURE", "CAMERA", "LATTICE", "SPEAKER")
_PER_GROUP = 24
"""Each new link costs time for every node that its group has."""


def shown_group(collection: Collection) -> NodeTree | None:
    """None if nothing in it is hidden."""
    if not _hides_any(collection):
        return None
    listed = f"{zlib.crc32(repr([*_contents(collection)]).encode()):08x}"
    if found := [each for each in _own_groups() if each.get(RP_LISTED) == listed]:
        return found[0]
    listing = _Listing()
    listing.tree[RP_LISTED] = listed
    shown = listing.shifted(listing.joined(listing.parts(collection, set())), collection, -1)
    # A library can change where this code is absent. Nothing must go missing.
    whole = listing.add("NodeGroupInput").outputs[0]
    return listing.finished(listing.switch({0: listing.is_stale, 1: shown, 2: whole}).outputs[0])


def drop_unused_groups() -> None:
    while unused := [each for each in _own_groups() if not each.users]:
        bpy.data.batch_remove(unused)


def _own_groups() -> list[NodeTree]:
    return [each for each in bpy.data.node_groups if key_of(each) == KEY and each.is_editable]


def _is_keyed(obj: Object) -> bool:
    return bool(all_curves(obj, "hide_render"))


def _can_show(obj: Object) -> bool:
    return obj.type not in _UNSEEN and bool(obj.data or obj.modifiers or instanced(obj))


def _may_render(obj: Object) -> bool:
    return _can_show(obj) and (_is_keyed(obj) or not obj.hide_render)


def _hides_any(collection: Collection | None) -> bool:
    if collection is None:
        return False
    return any(
        each.hide_render or _is_keyed(each) or _hides_any(instanced(each))
        for each in filter(_can_show, collection.objects)
    ) or any(each.hide_render or _hides_any(each) for each in collection.children)


def _contents(collection: Collection) -> Iterator[object]:
    """All that the nodes depend on."""
    for part in (collection, *collection.children_recursive):
        yield part.name_full, part.hide_render, part.instance_offset[:]
        for obj in part.objects:
            yield obj.name_full, _is_keyed(obj), _may_render(obj), bool(obj.modifiers)
            yield from _contents(inner) if (inner := instanced(obj)) else ()


def _objects_group(objects: list[Object]) -> NodeTree:
    listing = _Listing()
    return listing.finished(listing.joined(map(listing.placed, objects)))


class _Listing(TreeBuilder):
    def __init__(self) -> None:
        super().__init__(new_modifier_tree(".RP Shown Objects"))
        self.tree[RP_KEY] = f"nodes.{KEY}"
        self.is_stale: Wire = 0

    def parts(self, collection: Collection, seen: set[Object]) -> Iterator[NodeSocket]:
        self._watch_count(collection)
        shown = [each for each in collection.objects if each not in seen and _may_render(each)]
        seen.update(shown)
        for start in range(0, len(shown), _PER_GROUP):
            self._watch_links(some := shown[start : start + _PER_GROUP])
            yield self.add("GeometryNodeGroup", node_tree=_objects_group(some)).outputs[0]
        for child in (each for each in collection.children if not each.hide_render):
            if _hides_any(child) or not seen.isdisjoint(child.all_objects):
                yield from self.parts(child, seen)
            else:
                seen.update(child.all_objects)
                self._watch_count(child)
                whole = self.add("GeometryNodeCollectionInfo", {0: child}).outputs[0]
                yield self.shifted(whole, child, 1)

    def _watch_count(self, collection: Collection) -> None:
        members = self.add("GeometryNodeCollectionInfo", {0: collection, 1: True}).outputs[0]
        size = self.add("GeometryNodeAttributeDomainSize", {0: members}, component="INSTANCES")
        count = len(collection.objects) + len(collection.children)
        difference = self.math("SUBTRACT", size.outputs["Instance Count"], count)
        self.is_stale = self.math("MULTIPLY_ADD", difference, difference, self.is_stale)

    def _watch_links(self, objects: list[Object]) -> None:
        """One that its library has renamed is loaded as a bare empty, whose types are both 0."""
        reads = {
            f"t{at}": Read(each, "type" if each.data else "instance_type")
            for at, each in enumerate(objects)
            if each.library and (each.data or instanced(each))
        }
        if reads:
            self.is_stale = total = self.math("ADD", self.is_stale, 0)
            drive(total.node.inputs[1], "default_value", -1, f"{'*'.join(reads)} == 0", **reads)

    def placed(self, obj: Object) -> NodeSocket:
        info, inner = self.add("GeometryNodeObjectInfo", {0: obj, 1: True}).outputs, instanced(obj)
        geometry = info["Geometry"]
        if inner and not obj.modifiers and (group := shown_group(inner)):
            geometry = self.add("GeometryNodeGroup", {0: geometry}, node_tree=group).outputs[0]
        wires: dict[int | str, Wire] = {
            0: geometry,
            "Mode": "Matrix",
            "Transform": info["Transform"],
        }
        geometry = self.add("GeometryNodeTransform", wires).outputs[0]
        if not _is_keyed(obj):
            return geometry
        switch = self.switch({1: geometry})
        drive(switch.inputs[0], "default_value", -1, "hidden", hidden=Read(obj, "hide_render"))
        return switch.outputs[0]

    def shifted(self, geometry: NodeSocket, collection: Collection, sign: int) -> NodeSocket:
        wires: dict[int | str, Wire] = {
            0: geometry,
            "Translation": (collection.instance_offset * sign)[:],
        }
        return self.add("GeometryNodeTransform", wires).outputs[0]

    def joined(self, parts: Iterable[NodeSocket]) -> NodeSocket:
        node = self.add("GeometryNodeJoinGeometry")
        for each in parts:
            self.feed(node.inputs[0], each)
        return node.outputs[0]

    def switch(self, wires: dict[int, Wire]) -> Node:
        return self.add("GeometryNodeSwitch", wires, input_type="GEOMETRY")

    def finished(self, geometry: NodeSocket) -> NodeTree:
        self.add("NodeGroupOutput", {0: geometry})
        arrange(self.tree)
        return self.tree
