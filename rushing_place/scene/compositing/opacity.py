"""How opaque a material can be to the camera, read from its nodes without changing them."""

from functools import cache
from typing import NamedTuple

from bpy.types import Material, Node

from ...blender.keyframes import Channel, all_curves
from ...blender.links import Reached, origin
from ..library import key_of


class Span(NamedTuple):
    least: float
    most: float


_OPAQUE, _CLEAR, _UNKNOWN = Span(1, 1), Span(0, 0), Span(0, 1)
_GLANCING = Span(0.02, 0.45)  # More only at the rim, where glass is best seen through all the same.


def opacity(material: Material) -> Span:
    """Over all its surface and all frames. Glass that refracts is opaque, as it is to passes."""
    tree = material.node_tree
    outputs = (tree.get_output_node(each) for each in ("ALL", "CYCLES", "EEVEE")) if tree else ()
    if (output := next(filter(None, outputs), None)) is None:
        return _OPAQUE
    if not output.inputs["Surface"].links:
        return _CLEAR if output.inputs["Volume"].links else _OPAQUE

    @cache
    def of_shader(start: Reached) -> Span:
        reached = origin(start, _is_users)
        node = reached.socket.node
        if not reached.socket.is_output or reached.socket.type != "SHADER":
            return _OPAQUE
        inputs = [reached.beside(each) for each in node.inputs]
        if node.type == "GROUP" and node.inputs and node.inputs[0].type == "SHADER":
            return of_shader(inputs[0])
        if node.type == "MIX_SHADER":
            first, second = map(of_shader, inputs[1:])
            ends = [
                [a + (b - a) * share for share in _value(inputs[0])]
                for a, b in zip(first, second, strict=True)
            ]
            return Span(min(ends[0]), max(ends[1]))
        if node.type == "ADD_SHADER":
            return Span(*(max(a + b - 1, 0) for a, b in zip(*map(of_shader, inputs), strict=True)))
        if node.type == "BSDF_TRANSPARENT":
            passed = _value(inputs[0])
            return Span(1 - passed.most, 1 - passed.least)
        alpha = node.inputs.get("Alpha")
        return _value(reached.beside(alpha)) if alpha else _OPAQUE

    return of_shader(Reached(output.inputs["Surface"]))


def _value(start: Reached) -> Span:
    socket = origin(start, _is_users).socket
    if socket.node.type == "LIGHT_PATH" and socket.name.startswith("Is "):
        return _OPAQUE if socket.name == "Is Camera Ray" else _CLEAR
    if socket.is_output and socket.node.type in ("FRESNEL", "LAYER_WEIGHT"):
        return _GLANCING
    is_worked_out = socket.is_output and socket.node.type not in ("VALUE", "RGB")
    if is_worked_out or socket.type not in ("VALUE", "RGBA") or all_curves(*Channel.of(socket)):
        return _UNKNOWN
    value = sum(socket.default_value[:3]) / 3 if socket.type == "RGBA" else socket.default_value
    return Span(*[min(max(value, 0), 1)] * 2)


def _is_users(node: Node) -> bool:
    return not key_of(node.node_tree)
