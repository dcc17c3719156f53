"""Putting a shrunken picture back where it came from.

A viewport that shows only part of the camera's frame has its picture off centre. A blank image is
always centred, so only a picture of the frame can give a resized one its place.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from bpy.types import NodeSocket

from ...blender.tree_builder import TreeBuilder
from ...pixel.graph import Node, Op, in_order


def before_shrinking(resize: Node, graph: Iterable[Node]) -> Node | None:
    """A picture of the frame from this graph, if the resize gives a small one its size again."""
    picture, size, _ = resize.args
    inputs = (each for each in graph if each.op is Op.INPUT is size.op)
    # An effect always has its own picture, where a pass may be left unlinked.
    if original := next((each for each in inputs if each.detail.name == "image"), None):
        return original
    while size.op is Op.INPUT:
        sources = in_order([picture], _always_read)
        earlier = [each for each in sources if each.op is Op.RESIZE and _is_picture(each.args[0])]
        if not earlier or earlier[-1].args[1] is size:
            break
        original = picture = earlier[-1].args[0]
    return original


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


def places_on(
    builder: TreeBuilder,
    original: NodeSocket,
    blank: NodeSocket,
    size: NodeSocket,
    span: NodeSocket,
) -> NodeSocket:
    """Coordinates for Map UV on the original's pixels. On the blank's, if it is only one value."""
    math = builder.vector_math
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
    step = math("DIVIDE", (1, 1, 0), span)
    corner = math("SUBTRACT", math("MULTIPLY", size, (0.5, 0.5, 0)), middle.outputs[0])
    return math("MULTIPLY_ADD", pixel, step, math("MULTIPLY_ADD", corner, step, (0, 0, 1)))
