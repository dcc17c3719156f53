"""A node tree under construction."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

import bpy
from bpy.types import ID, GeometryNodeTree, Node, NodeSocket, NodeTree

Wire = NodeSocket | float | str | Sequence[float] | ID | None
"""What feeds an input: an output socket, or a plain value to type into it."""


class TreeBuilder:
    def __init__(self, tree: NodeTree) -> None:
        self.tree = tree

    def add(self, kind: str, wires: Mapping[Any, Wire] | None = None, **options: object) -> Node:
        made = self.tree.nodes.new(kind)
        made.select = False
        for name, value in options.items():
            setattr(made, name, value)
        for key, wire in (wires or {}).items():
            self.feed(made.inputs[key], wire)
        return made

    def feed(self, socket: NodeSocket, wire: Wire) -> None:
        if isinstance(wire, bpy.types.NodeSocket):
            self.tree.links.new(wire, socket)
        elif socket.type in {"VECTOR", "INT_VECTOR", "RGBA"}:
            socket.default_value = (*cast(Sequence[float], wire), 1.0)[: len(socket.default_value)]
        else:
            socket.default_value = wire

    def math(self, operation: str, *wires: Wire) -> NodeSocket:
        return self.add("ShaderNodeMath", dict(enumerate(wires)), operation=operation).outputs[0]

    def vector_math(self, operation: str, *wires: Wire) -> NodeSocket:
        made = self.add("ShaderNodeVectorMath", dict(enumerate(wires)), operation=operation)
        return made.outputs["Value" if operation in ("DOT_PRODUCT", "LENGTH") else "Vector"]

    def convert_colour(self, wire: Wire, source: str, target: str) -> NodeSocket:
        kind = "CompositorNodeConvertColorSpace"
        return self.add(kind, {0: wire}, from_color_space=source, to_color_space=target).outputs[0]


def new_modifier_tree(name: str, given: str = "Geometry") -> GeometryNodeTree:
    """With no nodes. It takes one socket of the given type, and gives geometry."""
    tree = cast(GeometryNodeTree, bpy.data.node_groups.new(name, "GeometryNodeTree"))
    tree.is_modifier = True
    for side, kind in (("INPUT", given), ("OUTPUT", "Geometry")):
        tree.interface.new_socket(kind, in_out=side, socket_type=f"NodeSocket{kind}")
    return tree


def socket_name(name: str) -> str:
    """The socket for a frame input, or for a function's argument or result."""
    return name.replace("_", " ").title()
