"""The shader nodes that every material of the demo is made from."""

import bpy
from bpy.types import Material, NodeSocket

from ..blender.tree_builder import TreeBuilder, Wire
from ..blender.tree_layout import arrange


def new_material(name: str, colour: tuple[float, ...]) -> tuple[Material, TreeBuilder]:
    """An empty material that has this colour in Solid shading, and is not sampled as a light."""
    material = bpy.data.materials.new(name)
    material.diffuse_color, material.cycles.emission_sampling = colour, "NONE"
    material.node_tree.nodes.clear()
    return material, TreeBuilder(material.node_tree)


def finish(
    material: Material, builder: TreeBuilder, lit: NodeSocket | None, unlit: NodeSocket
) -> Material:
    """Link the sum of the two shaders to a new output, and lay the nodes out."""
    surface = builder.add("ShaderNodeAddShader", {0: lit, 1: unlit}).outputs[0] if lit else unlit
    builder.add("ShaderNodeOutputMaterial", {"Surface": surface})
    arrange(builder.tree)
    return material


def diffuse(builder: TreeBuilder, colour: Wire) -> NodeSocket:
    return builder.add("ShaderNodeBsdfDiffuse", {0: colour}).outputs[0]


def emission(builder: TreeBuilder, colour: Wire, strength: Wire = 1) -> NodeSocket:
    return builder.add("ShaderNodeEmission", {0: colour, 1: strength}).outputs[0]


def position(builder: TreeBuilder) -> NodeSocket:
    return builder.add("ShaderNodeNewGeometry").outputs["Position"]


def map_range(builder: TreeBuilder, value: NodeSocket, *limits: float) -> NodeSocket:
    """`limits` are From Min and From Max, then To Min and To Max unless those are 0 and 1."""
    wires: list[Wire] = [value, *limits]
    return builder.add("ShaderNodeMapRange", dict(enumerate(wires))).outputs[0]
