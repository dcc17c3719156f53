"""How opaque a material can be to the camera, read from its nodes without changing them."""

import operator
from collections.abc import Callable
from functools import cache
from itertools import product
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
_ANY = Span(-1e9, 1e9)
_MATHS: dict[str, Callable[..., float]] = {
    "ADD": operator.add,
    "SUBTRACT": operator.sub,
    "MULTIPLY": operator.mul,
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "MINIMUM": min,
    "MAXIMUM": max,
}
_TEXTURES = ("TEX_IMAGE", "TEX_NOISE", "TEX_WAVE", "TEX_CHECKER", "TEX_GRADIENT", "TEX_BRICK")


def material_output(material: Material) -> Node | None:
    tree = material.node_tree
    outputs = (tree.get_output_node(each) for each in ("ALL", "CYCLES", "EEVEE")) if tree else ()
    return next(filter(None, outputs), None)


def users_origin(start: Reached) -> Reached:
    """Our own groups are not opened."""
    return origin(start, lambda node: not key_of(node.node_tree))


def opacity(material: Material) -> Span:
    """Over all its surface and all frames. Glass that refracts is opaque, as it is to passes."""
    if (output := material_output(material)) is None:
        return _OPAQUE
    if not output.inputs["Surface"].links:
        return _CLEAR if output.inputs["Volume"].links else _OPAQUE

    @cache
    def of_shader(start: Reached) -> Span:
        reached = users_origin(start)
        node = reached.socket.node
        if not reached.socket.is_output or reached.socket.type != "SHADER":
            return _OPAQUE
        inputs = [reached.beside(each) for each in node.inputs]
        if node.type == "GROUP" and node.inputs and node.inputs[0].type == "SHADER":
            return of_shader(inputs[0])
        if node.type == "MIX_SHADER":
            first, second = map(of_shader, inputs[1:])
            ends = [
                [a + (b - a) * share for share in factor(inputs[0])]
                for a, b in zip(first, second, strict=True)
            ]
            return Span(min(ends[0]), max(ends[1]))
        if node.type == "ADD_SHADER":
            return Span(*(max(a + b - 1, 0) for a, b in zip(*map(of_shader, inputs), strict=True)))
        if node.type == "BSDF_TRANSPARENT":
            passed = factor(inputs[0])
            return Span(1 - passed.most, 1 - passed.least)
        alpha = node.inputs.get("Alpha")
        return factor(reached.beside(alpha)) if alpha else _OPAQUE

    return of_shader(Reached(output.inputs["Surface"]))


def factor(start: Reached) -> Span:
    """The values of a socket that counts only from 0 to 1."""
    return _clamped(value_span(start))


def value_span(start: Reached, steps: int = 8) -> Span:
    """It is followed back through at most `steps` nodes."""
    reached = users_origin(start)
    socket, node = reached.socket, reached.socket.node
    if socket.is_output and node.type not in ("VALUE", "RGB"):
        return _worked_out(reached, steps - 1) if steps else _ANY
    if socket.type not in ("VALUE", "RGBA") or all_curves(*Channel.of(socket)):
        return _ANY
    value = sum(socket.default_value[:3]) / 3 if socket.type == "RGBA" else socket.default_value
    return Span(value, value)


def _worked_out(reached: Reached, steps: int) -> Span:
    socket, node = reached.socket, reached.socket.node

    def spans(first: int = 0, end: int | None = None) -> list[Span]:
        inputs = [each for each in node.inputs if each.enabled][first:end]
        return [value_span(reached.beside(each), steps) for each in inputs]

    if node.type == "LIGHT_PATH" and socket.name.startswith("Is "):
        return _OPAQUE if socket.name == "Is Camera Ray" else _CLEAR
    if node.type in ("FRESNEL", "LAYER_WEIGHT"):
        return _GLANCING
    if node.type in _TEXTURES or getattr(node, "operation", "") in ("LESS_THAN", "GREATER_THAN"):
        return _UNKNOWN
    if node.type == "MATH" and node.operation in _MATHS:
        found = _around(*(_MATHS[node.operation](*ends) for ends in product(*spans())))
        return _clamped(found) if node.use_clamp else found
    if node.type == "VALTORGB" and not _has_animated_stops(node):
        colours = [each.color for each in node.color_ramp.elements]
        return _around(*(c[3] if socket.name == "Alpha" else sum(c[:3]) / 3 for c in colours))
    if node.type == "MAP_RANGE" and node.clamp:
        return _around(*(end for each in spans(3, 5) for end in each))
    if node.type == "CLAMP" or (node.type == "MIX" and node.blend_type == "MIX"):
        return _around(*(end for each in spans(1) for end in each))
    return _ANY


def _has_animated_stops(ramp: Node) -> bool:
    stops = ramp.color_ramp.elements
    return any(all_curves(ramp.id_data, each.path_from_id("color")) for each in stops)


def _around(*values: float) -> Span:
    return Span(min(values), max(values))


def _clamped(span: Span) -> Span:
    return Span(*(min(max(end, 0), 1) for end in span))
