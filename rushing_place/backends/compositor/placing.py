"""Putting a shrunken picture back where it came from.

A viewport that shows only part of the camera's frame has its picture off centre. A blank image is
always centred, so only a picture of the frame can give a resized one its place.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bpy.types import NodeSocket

from ...blender.tree_builder import TreeBuilder
from ...pixel.graph import Node, Op, in_order


def before_shrinking(resize: Node, graph: Iterable[Node]) -> Node | None:
    """A picture of the frame from this graph, if the resize gives a small one its size again."""
    picture, size, _ = resize.args
    if size.op is not Op.INPUT:
        return None
    # An effect always has its own picture, where a pass may be left unlinked.
    inputs = {each.detail.name: each for each in graph if each.op is Op.INPUT}
    if "image" in inputs:
        return inputs["image"]
    original = None
    while True:
        sources = in_order([picture], _always_read)
        earlier = [each for each in sources if each.op is Op.RESIZE and _is_picture(each.args[0])]
        if not earlier or earlier[-1].args[1] is size:
            return original
        original = picture = earlier[-1].args[0]


@cache
def _always_read(node: Node) -> Sequence[Node]:
    """Reading from a switch's branch would have Blender compute it when it is not taken."""
    if node.op is not Op.SWITCH:
        return node.args
    first, *others = node.args[1:]
    return [first] if all(first in in_order([each], _always_read) for each in others) else []


def _is_picture(value: Node) -> bool:
    """Whichever way a switch is set."""
    return all(map(_is_picture, value.args[1:])) if value.op is Op.SWITCH else value.varies


class Placing(NamedTuple):
    """Where a picture's pixels lie. It is dear to find, so resizes share it."""

    pixel: NodeSocket
    corner: NodeSocket


def placing_of(builder: TreeBuilder, original: NodeSocket, size: NodeSocket) -> Placing:
    """That of a blank image of this size, if the original is only one value."""
    math = builder.vector_math
    blank = builder.add("CompositorNodeBlankImage", {"Size": size}).outputs[0]
    own = builder.add("CompositorNodeImageInfo", {0: original}).outputs["Dimensions"]
    apart = builder.add("ShaderNodeVectorMath", {0: own, 1: size}, operation="DISTANCE").outputs[1]
    wires = {0: builder.math("LESS_THAN", apart, 0.5), 1: blank, 2: original}
    frame = builder.add(
        "GeometryNodeSwitch", wires, input_type=original.type.replace("VALUE", "FLOAT")
    )
    pixel = builder.add("CompositorNodeImageCoordinates", {0: frame.outputs[0]}).outputs["Pixel"]
    middle = builder.add(
        "CompositorNodeMapUV", {0: pixel, 1: (0.5, 0.5, 1), "Interpolation": "Bilinear"}
    )
    return Placing(
        pixel, math("SUBTRACT", math("MULTIPLY", size, (0.5, 0.5, 0)), middle.outputs[0])
    )


def places_on(builder: TreeBuilder, placing: Placing, span: NodeSocket) -> NodeSocket:
    """Coordinates for Map UV on those pixels."""
    math = builder.vector_math
    step = math("DIVIDE", (1, 1, 0), span)
    start = math("MULTIPLY_ADD", placing.corner, step, (0, 0, 1))
    return math("MULTIPLY_ADD", placing.pixel, step, start)
