"""Giving the passes that hold light the white balance that a look gives the picture."""

from bpy.types import Node, NodeSocket, Scene

from ...blender.drivers import Read, drive
from ...blender.links import relink
from ...blender.tree_builder import TreeBuilder
from .supplier_nodes import group_node, supplier
from .tone import balance_node

ROLES = ("balance", "balance_values")
LIGHTS = {
    *("picture", "composited", "emission", "environment", "sky", "veil", "blended", "pencil"),
    *(f"{on}_{way}" for on in ("diffuse", "glossy", "glass") for way in ("direct", "indirect")),
}
"""The ingredients that a lamp's colour is in. A surface's own colour needs no balance."""


def balanced(scene: Scene, name: str, source: NodeSocket | None) -> NodeSocket | None:
    """An ingredient of colour or of light."""
    if name not in LIGHTS or source is None or (own := balance_node(scene)) is None:
        return source
    values = supplier(scene, "balance_values", lambda builder: _following(builder, own))
    node = group_node(scene, f"balance:{source.node.name} {source.name}")
    relink(source, node.inputs["Light"])
    relink(values.outputs[0], node.inputs["Balance"])
    return node.outputs[0]


def _following(builder: TreeBuilder, balance: Node) -> Node:
    """By drivers, so that it follows keyframes, and edits without the extension."""
    made, tree = builder.add("ShaderNodeCombineXYZ"), builder.tree
    own = {each.identifier: each.path_from_id("default_value") for each in balance.inputs}
    paths = own["Input Temperature"], own["Input Tint"], balance.path_from_id("mute")
    for socket, path, expression in zip(made.inputs, paths, ("v", "v", "1 - v"), strict=True):
        drive(socket, "default_value", -1, expression, v=Read(tree, path))
    return made
