"""The shells of many objects in one group. Objects that are alike have instances of one shell."""

import math
from collections.abc import Hashable
from functools import cache, partial
from typing import NamedTuple

from bpy.types import Collection, NodeSocket, NodeTree, Object

from ...blender.keyframes import all_curves
from ...blender.tree_builder import TreeBuilder
from .casters import has_surface, is_locked
from .hiding import Hiding, rendered_members
from .instancing import spares_instances
from .mark_groups import Groups
from .seals import digest_of
from .shells import GAP, INSTANCES_GAP, LARGEST, moved, shell_of_object, through
from .table import Table

_WIDTH = 8
"""Parts in one group. Building one takes time in the square of its nodes."""


class _Part(NamedTuple):
    """A group whose geometry is joined to others."""

    obj: Object | None
    """It is given this, if it takes an object."""
    group: NodeTree
    hiding: Hiding = Hiding()


class Gathering:
    def __init__(self, table: Table, groups: Groups) -> None:
        self._table, self._groups = table, groups
        self._of_collection = cache(self._of_members)
        self._shell = cache(partial(shell_of_object, groups))

    def of(
        self, objects: dict[Object, Hiding], instancer: Object | None = None, gap: float = GAP
    ) -> NodeTree | None:
        """A group that makes their shells, if any needs one. The instancer may cast no shadow."""
        alike: dict[tuple[NodeTree, Hashable], list[Object]] = {}
        for obj in sorted(filter(has_surface, objects), key=lambda each: each.name_full):
            if group := self._group_for(obj, instancer, gap):
                alike.setdefault((group, _likeness(obj)), []).append(obj)
        parts = []
        for (group, _), (first, *others) in alike.items():
            if others or first.type == "EMPTY":
                shared = {each: objects[each] for each in (first, *others)}
                parts.append(_Part(first, self._shared(group, shared)))
            else:
                parts.append(_Part(first, group, hiding=objects[first]))
        return self._joined(parts) if parts else None

    def _group_for(self, obj: Object, instancer: Object | None, gap: float) -> NodeTree | None:
        if obj.type != "EMPTY":
            marks = self._table.marks_for_copy(obj, instancer)
            return self._shell(marks, gap) if marks else None
        if not obj.instance_collection or not (
            instancer or is_locked(obj) or spares_instances(obj)
        ):
            return None
        # One by one, because the whole collection would bring its lamps with it.
        is_plain = obj.visible_shadow and not all_curves(obj, "visible_shadow")
        return self._of_collection(obj.instance_collection, instancer if is_plain else obj)

    def _of_members(self, collection: Collection, instancer: Object | None) -> NodeTree | None:
        return self.of(rendered_members(collection), instancer, INSTANCES_GAP)

    def _shared(self, group: NodeTree, objects: dict[Object, Hiding]) -> NodeTree:
        """The first one's shell is taken back to the origin, and put in the place of each."""
        first, placing = next(iter(objects)), self._groups.made("Placed Shell", (), _placed)
        places = self._joined([_Part(obj, placing, each) for obj, each in objects.items()])
        offset = first.instance_collection.instance_offset[:] if first.type == "EMPTY" else ()

        def build(builder: TreeBuilder, _: NodeSocket) -> NodeSocket:
            if offset:
                shift = {"Translation": [-each for each in offset]}
                back = builder.add("FunctionNodeCombineTransform", shift).outputs[0]
            else:
                place = builder.add("GeometryNodeObjectInfo", {0: first}).outputs["Transform"]
                back = builder.add("FunctionNodeInvertMatrix", {0: place}).outputs[0]
            shell = through(builder, group, None if offset else first)
            return through(builder, places, moved(builder, shell, back))

        return self._groups.made("Shared Shell", (first, group, places, offset), build)

    def _joined(self, parts: list[_Part], depth: int = 0) -> NodeTree:
        """Many are split by their names, so that a change rebuilds only a few small groups."""
        if len(parts) > _WIDTH:
            buckets: dict[int, list[_Part]] = {}
            for part in parts:
                buckets.setdefault(int(digest_of(part.obj, depth), 16) % _WIDTH, []).append(part)
            parts = [
                _Part(None, self._joined(each, depth + 1)) if len(each) > 1 else each[0]
                for _, each in sorted(buckets.items())
            ]

        def build(builder: TreeBuilder, given: NodeSocket) -> NodeSocket:
            join = builder.add("GeometryNodeJoinGeometry")
            for part in parts:
                builder.feed(join.inputs[0], _made(builder, part, given))
            return join.outputs[0]

        return self._groups.made("Shells", parts, build)


def _made(builder: TreeBuilder, part: _Part, given: NodeSocket) -> NodeSocket:
    node = builder.add("GeometryNodeGroup", node_tree=part.group)
    for socket in node.inputs:
        builder.feed(socket, part.obj if socket.type == "OBJECT" else given)
    if not any(part.hiding):
        return node.outputs[0]
    is_hidden = builder.add("ShaderNodeValue", label="Is Hidden").outputs[0]
    part.hiding.drive(is_hidden)
    wires = {0: is_hidden, "False": node.outputs[0]}
    return builder.add("GeometryNodeSwitch", wires, input_type="GEOMETRY").outputs[0]


def _placed(builder: TreeBuilder, given: NodeSocket) -> NodeSocket:
    builder.tree.interface.new_socket("Object", socket_type="NodeSocketObject")
    info = builder.add("GeometryNodeObjectInfo", {0: given.node.outputs["Object"]})
    return moved(builder, given, info.outputs["Transform"])


def _likeness(obj: Object) -> Hashable:
    """Equal for objects that one shell fits. Its gap grows with size, and far from the origin."""
    if obj.type == "EMPTY":
        return obj.instance_collection
    place = obj.matrix_world
    if obj.modifiers or _may_change_size(obj) or not place.determinant():
        return obj
    sizes = *place.to_scale(), max(place.translation.length, LARGEST)
    return obj.data, *(round(math.log2(abs(each))) for each in sizes)


def _may_change_size(obj: Object) -> bool:
    is_keyed = all_curves(obj, "scale") or all_curves(obj, "delta_scale")
    is_led = obj.constraints or obj.parent_type == "BONE"
    return bool(is_keyed or is_led or (obj.parent and _may_change_size(obj.parent)))
