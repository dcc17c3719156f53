"""Marks for linked objects, which can take no modifier.

One unseen object puts a thin shell round their faces, and has the marks. A ray meets it first, and
is led past the real face or on to it. So a shell casts nothing where its object is hidden.
"""

import hashlib
from collections.abc import Iterable
from functools import cache

import bpy
from bpy.types import Collection, Material, NodeSocket, NodeTree, Object, Scene

from ...blender.keyframes import all_curves
from ...blender.names import RP_FILLED, RP_SHADOW_MASK, RP_SHADOW_SHELL, RP_SHADOW_STAND_IN, RP_SKIP
from ...blender.tree_builder import TreeBuilder, Wire
from .casters import has_surface, is_locked, placed_in
from .mark_groups import Groups, Marks, empty_group, finished, stored
from .table import Table

_NAME = "RP Linked Shadows"
_GAP, _INSTANCES_GAP = 1e-4, 4e-4
"""From a face to its shell, for each unit of the mesh's size. An instance may be scaled down."""
_LARGEST = 10
_ROUNDING = 5e-6


def keep_stand_ins(scenes: Iterable[Scene], table: Table, groups: Groups) -> bool:
    """Those scenes get one if they need it, and others lose theirs. Returns if any changed."""
    shells = _Shells(table, groups)
    wanted = {each: shells.of(placed_in(each)) for each in scenes if each.is_editable}
    is_changed = False
    for obj in [each for each in bpy.data.objects if RP_SHADOW_STAND_IN in each]:
        group = obj.modifiers[0].node_group if obj.modifiers else None
        users = obj.users_scene
        if group and users and all(wanted.get(each) == group for each in users):
            wanted = {scene: each for scene, each in wanted.items() if scene not in users}
        elif obj.is_editable:
            bpy.data.batch_remove([obj, obj.data])
            is_changed = True
    for scene, group in wanted.items():
        if group:
            scene.collection.objects.link(_new_stand_in(group))
            is_changed = True
    return is_changed


def drop_unused_material() -> None:
    unused = [each for each in bpy.data.materials if RP_SHADOW_STAND_IN in each and not each.users]
    bpy.data.batch_remove(unused)


class _Shells:
    def __init__(self, table: Table, groups: Groups) -> None:
        self._table, self._groups = table, groups
        self._of_collection = cache(self._of_members)

    def of(
        self, objects: Iterable[Object], instancer: Object | None = None, gap: float = _GAP
    ) -> NodeTree | None:
        """A group that makes their shells, if any needs one. The instancer may cast no shadow."""
        found = ((obj, self._part(obj, instancer)) for obj in filter(has_surface, objects))
        parts = {obj: part for obj, part in found if part}
        if not parts:
            return None
        facts = [
            (obj, part.digest if isinstance(part, Marks) else part[RP_FILLED], _offset(obj))
            for obj, part in parts.items()
        ]
        digest = hashlib.sha256(repr([gap, facts]).encode()).hexdigest()[:12]
        if digest not in self._groups:
            builder, _ = empty_group(f".{_NAME}", digest)
            join = builder.add("GeometryNodeJoinGeometry")
            for obj, part in parts.items():
                builder.feed(join.inputs[0], self._placed(builder, obj, part, gap))
            self._groups[digest] = finished(builder, join.outputs[0])
        return self._groups[digest]

    def _part(self, obj: Object, instancer: Object | None) -> Marks | NodeTree | None:
        if obj.type != "EMPTY":
            return self._table.marks_for_copy(obj, instancer)
        if not (is_locked(obj) and obj.instance_collection):
            return None
        # One by one, because the whole collection would bring its lamps with it.
        is_plain = obj.visible_shadow and not all_curves(obj, "visible_shadow")
        return self._of_collection(obj.instance_collection, instancer if is_plain else obj)

    def _of_members(self, collection: Collection, instancer: Object | None) -> NodeTree | None:
        return self.of(collection.all_objects, instancer, _INSTANCES_GAP)

    def _placed(
        self, builder: TreeBuilder, obj: Object, part: Marks | NodeTree, gap: float
    ) -> NodeSocket:
        info = builder.add("GeometryNodeObjectInfo", {0: obj}).outputs
        if isinstance(part, Marks):
            made = _through(builder, self._groups.marking(part), info["Geometry"])
            if not part.is_deep:
                made = builder.add("GeometryNodeSeparateComponents", {0: made}).outputs["Mesh"]
        else:
            made = builder.add("GeometryNodeGroup", node_tree=part).outputs[0]
            if any(offset := _offset(obj)):
                wires: dict[int | str, Wire] = {0: made, "Translation": [-each for each in offset]}
                made = builder.add("GeometryNodeTransform", wires).outputs[0]
        moved: dict[int | str, Wire] = {0: made, "Mode": "Matrix", "Transform": info["Transform"]}
        made = builder.add("GeometryNodeTransform", moved).outputs[0]
        if not isinstance(part, Marks):
            return made
        gap = _INSTANCES_GAP if part.is_deep else gap
        if str(gap) not in self._groups:
            self._groups[str(gap)] = _shell_group(gap)
        return _through(builder, self._groups[str(gap)], made)


def _offset(obj: Object) -> tuple[float, ...]:
    return obj.instance_collection.instance_offset[:] if obj.instance_collection else ()


def _through(builder: TreeBuilder, group: NodeTree, geometry: NodeSocket) -> NodeSocket:
    node = builder.add("GeometryNodeGroup", node_tree=group)
    builder.feed(node.inputs[0], geometry)
    return node.outputs[0]


def _shell_group(share: float) -> NodeTree:
    builder, given = empty_group(".RP Shadow Shell", str(share))

    def named(name: str, kind: str) -> NodeSocket:
        return builder.add("GeometryNodeInputNamedAttribute", {0: name}, data_type=kind).outputs[0]

    number = builder.vector_math("DOT_PRODUCT", named(RP_SHADOW_MASK, "FLOAT_VECTOR"), (0, 0, 1))
    wires = {0: given, 1: builder.math("COMPARE", number, 0, 0.5)}
    mesh = builder.add("GeometryNodeDeleteGeometry", wires, domain="FACE").outputs[0]
    place = builder.add("GeometryNodeInputPosition").outputs[0]
    ends = builder.add("GeometryNodeFieldMinAndMax", {0: place}, data_type="FLOAT_VECTOR").outputs
    size = builder.vector_math("LENGTH", builder.vector_math("SUBTRACT", ends[0], ends[1]))
    size = builder.add("ShaderNodeClamp", {0: size, 1: 1, 2: _LARGEST}).outputs[0]
    gap = builder.math("MULTIPLY", size, share)
    gap = builder.math("MULTIPLY_ADD", builder.vector_math("LENGTH", place), _ROUNDING, gap)
    for name, value in ((RP_SHADOW_SHELL, gap), (RP_SKIP, 1)):
        mesh = stored(builder, mesh, True, name, value, "FLOAT", "FACE")
    join = builder.add("GeometryNodeGeometryToInstance")
    for side in (1, -1):  # Set Position would not reach the meshes of instances.
        offset = builder.math("MULTIPLY", named(RP_SHADOW_SHELL, "FLOAT"), side)
        half: dict[str, Wire] = {"Mesh": mesh, "Offset Scale": offset, "Individual": False}
        builder.feed(join.inputs[0], builder.add("GeometryNodeExtrudeMesh", half).outputs[0])
    unseen = builder.add("GeometryNodeSetMaterial", {0: join.outputs[0], "Material": _unseen()})
    return finished(builder, unseen.outputs[0])


def _unseen() -> Material:
    material = bpy.data.materials.new(f".{_NAME}")
    material[RP_SHADOW_STAND_IN] = True
    material.node_tree.nodes.clear()
    builder = TreeBuilder(material.node_tree)
    builder.add(
        "ShaderNodeOutputMaterial", {0: builder.add("ShaderNodeBsdfTransparent").outputs[0]}
    )
    return material


def _new_stand_in(group: NodeTree) -> Object:
    obj = bpy.data.objects.new(_NAME, bpy.data.meshes.new(_NAME))
    obj[RP_SHADOW_STAND_IN] = obj.hide_viewport = obj.hide_select = True
    obj.modifiers.new("Surface Marks", "NODES").node_group = group
    # Cycles leaves out an object that no kind of ray sees.
    for rays in ("camera", "diffuse", "glossy", "transmission", "shadow"):
        setattr(obj, f"visible_{rays}", False)
    obj.hide_probe_volume = obj.hide_probe_sphere = obj.hide_probe_plane = True
    return obj
