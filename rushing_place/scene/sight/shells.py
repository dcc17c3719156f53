"""Thin shells round the faces of linked objects, which hold the marks that those cannot.

A ray meets a shell first, and is led past the real face or on to it.
"""

import bpy
from bpy.types import Material, NodeSocket, NodeTree

from ...blender.names import RP_SHADOW_MASK, RP_SHADOW_SHELL, RP_SHADOW_STAND_IN, RP_SKIP
from ...blender.tree_builder import TreeBuilder, Wire
from .mark_groups import Groups, Marks, stored

GAP, INSTANCES_GAP = 1e-4, 4e-4
"""From a face to its shell, for each unit of the mesh's size. An instance may be scaled down."""
LARGEST = 10
_ROUNDING = 5e-6


def shell_of_object(groups: Groups, marks: Marks, gap: float) -> NodeTree:
    """A group that is given an object with these marks, and makes its shell where it stands."""
    gap, marking = INSTANCES_GAP if marks.is_deep else gap, groups.marking(marks)

    def build(builder: TreeBuilder, obj: NodeSocket) -> NodeSocket:
        info = builder.add("GeometryNodeObjectInfo", {0: obj}).outputs
        made = through(builder, marking, info["Geometry"])
        if not marks.is_deep:
            made = builder.add("GeometryNodeSeparateComponents", {0: made}).outputs["Mesh"]
        shell = groups.made("Shadow Shell", gap, lambda inner, mesh: _shell(inner, mesh, gap))
        return through(builder, shell, moved(builder, made, info["Transform"]))

    return groups.made("Object's Shell", (marking, gap), build, given="Object")


def through(builder: TreeBuilder, group: NodeTree, given: Wire = None) -> NodeSocket:
    return builder.add("GeometryNodeGroup", {0: given} if given else {}, node_tree=group).outputs[0]


def moved(builder: TreeBuilder, geometry: NodeSocket, matrix: NodeSocket) -> NodeSocket:
    wires: dict[int | str, Wire] = {0: geometry, "Mode": "Matrix", "Transform": matrix}
    return builder.add("GeometryNodeTransform", wires).outputs[0]


def drop_unused_material() -> None:
    unused = [each for each in bpy.data.materials if RP_SHADOW_STAND_IN in each and not each.users]
    bpy.data.batch_remove(unused)


def _shell(builder: TreeBuilder, given: NodeSocket, share: float) -> NodeSocket:
    def named(name: str, kind: str) -> NodeSocket:
        return builder.add("GeometryNodeInputNamedAttribute", {0: name}, data_type=kind).outputs[0]

    number = builder.vector_math("DOT_PRODUCT", named(RP_SHADOW_MASK, "FLOAT_VECTOR"), (0, 0, 1))
    wires = {0: given, 1: builder.math("COMPARE", number, 0, 0.5)}
    mesh = builder.add("GeometryNodeDeleteGeometry", wires, domain="FACE").outputs[0]
    place = builder.add("GeometryNodeInputPosition").outputs[0]
    ends = builder.add("GeometryNodeFieldMinAndMax", {0: place}, data_type="FLOAT_VECTOR").outputs
    size = builder.vector_math("LENGTH", builder.vector_math("SUBTRACT", ends[0], ends[1]))
    size = builder.add("ShaderNodeClamp", {0: size, 1: 1, 2: LARGEST}).outputs[0]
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
    return unseen.outputs[0]


def _unseen() -> Material:
    material = bpy.data.materials.new(".RP Shadow Shell")
    material[RP_SHADOW_STAND_IN] = True
    material.node_tree.nodes.clear()
    builder = TreeBuilder(material.node_tree)
    builder.add(
        "ShaderNodeOutputMaterial", {0: builder.add("ShaderNodeBsdfTransparent").outputs[0]}
    )
    return material
