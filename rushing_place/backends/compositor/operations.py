"""The table from the pixel language's operations to compositor nodes."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from typing import Any, Protocol

import bpy
from bpy.types import Image, NodeTree

from ...blender.tree_builder import TreeBuilder
from ...effects.frame import Frame
from ...pixel.functions import Function
from ...pixel.graph import Node, Op, in_order
from ...pixel.sampling import PICKED_AT, Texture
from .one_pass import READING_PICTURES, is_constant, is_one_pixel, is_usually_even
from .placing import Placing, before_shrinking, places_on, placing_of

SOCKET_TYPES = {1: "FLOAT", 3: "VECTOR", 4: "RGBA"}

_MATH = {
    Op.ADD: "ADD",
    Op.SUBTRACT: "SUBTRACT",
    Op.MULTIPLY: "MULTIPLY",
    Op.DIVIDE: "DIVIDE",
    Op.MINIMUM: "MINIMUM",
    Op.MAXIMUM: "MAXIMUM",
    Op.ABSOLUTE: "ABSOLUTE",
    Op.FLOOR: "FLOOR",
    Op.FRACT: "FRACT",
    Op.LESS: "LESS_THAN",
    Op.SQRT: "SQRT",
    Op.SINE: "SINE",
    Op.COSINE: "COSINE",
    Op.ARCTAN2: "ARCTAN2",
    Op.CROSS: "CROSS_PRODUCT",
}

Result = Any
"""What an operation leaves: a socket, a constant, a vector's parts or a call's outputs by name."""


def flag_name(parameter: str, branch: int) -> str:
    """Of the boolean that is true when a parameter's switches take this branch."""
    return f"{parameter}_{branch}"


class Shared(Protocol):
    """Where the groups and images that several graphs use come from."""

    def function_group(
        self, function: Function, even: Container[str], colours: Collection[str]
    ) -> NodeTree: ...

    def texture_image(self, texture: Texture) -> Image: ...


class Translation:
    """One graph, written into one tree."""

    def __init__(
        self,
        builder: TreeBuilder,
        shared: Shared,
        inputs: Callable[[str], Result],
    ) -> None:
        """`inputs` also gives the booleans that `flag_name` names."""
        self.builder, self.shared, self.inputs = builder, shared, inputs
        self.wires: dict[Node, Result] = {}
        self.separated: dict[Node, bpy.types.Node] = {}
        self.placings: dict[tuple[Node, Node], Placing] = {}
        self.uses: Counter[Node] = Counter()
        self.reads: Counter[Node] = Counter()

    def write(self, outputs: Iterable[Node]) -> list[Result]:
        outputs = list(outputs)
        graph = in_order(outputs)
        self.uses.update([*outputs, *(arg for each in graph for arg in each.args)])
        self.reads.update(each.args[0] for each in graph if each.op in READING_PICTURES)
        return [self.wire(output) for output in outputs]

    def wire(self, node: Node) -> Result:
        if node not in self.wires or _is_made_afresh(node):
            if node.op in _MATH:
                self.wires[node] = self._math(node)
            elif node.op is Op.SWITCH:
                self.wires[node] = self._switch(node, *map(self.wire, node.args[1:]))
            elif node.op is Op.JOIN and node.channels == 4 and node.args[0].op is Op.JOIN:
                parts = map(self.wire, (*node.args[0].args, node.args[1]))
                joined = self.builder.add("CompositorNodeCombineColor", dict(enumerate(parts)))
                self.wires[node] = joined.outputs[0]  # a third of the time of Set Alpha
            else:
                self.wires[node] = _OTHERS[node.op](self, node, *map(self.wire, node.args))
        return self.wires[node]

    def _math(self, node: Node) -> Result:
        operation, args = _MATH[node.op], node.args
        # Each node is a pass over the picture, so products join the sums that alone read them.
        for product, other in (args[::-1], args) if node.op is Op.ADD else ():
            if self._is_lone_product(product):
                operation, args = "MULTIPLY_ADD", (*product.args, other)
        if node.op is Op.SUBTRACT and self._is_lone_product(args[0]) and is_constant(args[1]):
            less = self.wire(args[1])
            negated = -less if isinstance(less, float) else tuple(-each for each in less)
            return self._arithmetic(node, "MULTIPLY_ADD", *map(self.wire, args[0].args), negated)
        return self._arithmetic(node, operation, *map(self.wire, args))

    def _is_lone_product(self, node: Node) -> bool:
        return node.op is Op.MULTIPLY and self.uses[node] == 1

    def _arithmetic(self, node: Node, operation: str, *wires: Result) -> Result:
        if node.channels == 1:
            return self.builder.math(operation, *wires)
        return self.builder.vector_math(operation.replace("FRACT", "FRACTION"), *wires)

    def _clamp(self, node: Node, value: Result) -> Result:
        if node.channels == 3:
            raised = self.builder.vector_math("MAXIMUM", value, (0, 0, 0))
            return self.builder.vector_math("MINIMUM", raised, (1, 1, 1))
        # A Math node's own Clamp takes three times as long.
        return self.builder.add("ShaderNodeClamp", {0: value}).outputs[0]

    def _mix(self, node: Node, low: Result, high: Result, amount: Result) -> Result:
        add = partial(self.builder.add, "ShaderNodeMix", clamp_factor=False)
        if node.channels == 1:
            return add({0: amount, 2: low, 3: high}, data_type="FLOAT").outputs[0]
        # An amount for each channel is faster than one for all.
        wires = {1: (amount,) * 3 if isinstance(amount, float) else amount, 4: low, 5: high}
        return add(wires, data_type="VECTOR", factor_mode="NON_UNIFORM").outputs[1]

    def _join(self, node: Node, *parts: Result) -> Result:
        if node.channels == 4:
            wires = {"Image": parts[0], "Alpha": parts[1], "Type": "Replace Alpha"}
            return self.builder.add("CompositorNodeSetAlpha", wires).outputs[0]
        if all(isinstance(part, float) for part in parts):
            return parts
        if len(set(node.args)) == 1:
            return parts[0]  # Blender spreads a scalar over a vector by itself
        # The nodes that read other pixels take colours, and would make a copy of a vector.
        is_only_read = self.reads[node] == self.uses[node]
        kind = "CompositorNodeCombineColor" if is_only_read else "ShaderNodeCombineXYZ"
        return self.builder.add(kind, dict(enumerate(parts))).outputs[0]

    def _part(self, node: Node, whole: Result) -> Result:
        if node.detail == "rgb":
            return whole
        source = node.args[0]
        if source.op is Op.PART:  # An RGBA is taken apart once.
            source = source.args[0]
        if source.op is Op.LOOKUP and self.uses[source] == 1:  # half the cost of separating
            axis = tuple(float(index == node.detail) for index in range(3))
            return self.builder.vector_math("DOT_PRODUCT", whole, axis)
        if source not in self.separated:  # Even for a vector, this is faster than Separate XYZ.
            self.separated[source] = self.builder.add("CompositorNodeSeparateColor", {0: whole})
        return self.separated[source].outputs[node.detail]

    def _read(self, kind: str, picture: Result, where: Result, smooth: bool, beyond: str) -> Result:
        wires: dict[str | int, Result] = {0: picture, 1: where}
        wires["Interpolation"] = "Bilinear" if smooth else "Nearest"
        wires["Extension X"] = wires["Extension Y"] = beyond
        return self.builder.add(kind, wires).outputs[0]

    def _sample(self, node: Node, picture: Result, offset: Result) -> Result:
        if offset == (0, 0, 0):
            return picture
        push = self.builder.vector_math("MULTIPLY", offset, (-1, -1, 0))
        if node.args[1].varies:
            return self._read("CompositorNodeDisplace", picture, push, node.detail, "Extend")
        # Given one offset, Displace only moves the picture's frame, and every later node resamples
        # its inputs to match. So pin the result to the old frame, or give a picture of offsets.
        if node.channels == 4:
            size = self.builder.add("CompositorNodeImageInfo", {0: picture}).outputs["Dimensions"]
            push = self.builder.add("CompositorNodeBlankImage", {0: push, "Size": size}).outputs[0]
        moved = self._read("CompositorNodeDisplace", picture, push, node.detail, "Extend")
        if node.channels == 3:
            return self.builder.vector_math("MULTIPLY_ADD", picture, (0, 0, 0), moved)
        return moved if node.channels == 4 else self.builder.math("MULTIPLY_ADD", picture, 0, moved)

    def _map(
        self, picture: Result, place: Result, size: Result, smooth: bool, beyond: str
    ) -> Result:
        # Map UV takes the third channel as opacity.
        uv = self.builder.vector_math(
            "MULTIPLY_ADD", place, (1 / size[0], 1 / size[1], 0), (0, 0, 1)
        )
        return self._read("CompositorNodeMapUV", picture, uv, smooth, beyond)

    def _lookup(self, node: Node, place: Result, theirs: Result = None) -> Result:
        texture = node.detail
        image = self.builder.add("CompositorNodeImage", image=self.shared.texture_image(texture))
        if theirs is None:
            return self._map(image.outputs[0], place, texture.size, texture.smooth, "Repeat")
        # A socket with no image linked to it is one pixel.
        size = self.builder.add("CompositorNodeImageInfo", {0: theirs}).outputs["Dimensions"]
        wires = {0: self.builder.math("GREATER_THAN", size, 1), 1: image.outputs[0], 2: theirs}
        chosen = self.builder.add("GeometryNodeSwitch", wires, input_type="RGBA")
        return self._map(chosen.outputs[0], place, (1, 1), True, "Repeat")

    def _resize(self, node: Node, picture: Result, size: Result, span: Result) -> Result:
        if is_one_pixel(node.args[0]):
            return picture
        if is_one_pixel(node):  # A single place gives a single value, which fits any picture.
            return self._read("CompositorNodeMapUV", picture, (0.5, 0.5, 1), True, "Extend")
        if original := before_shrinking(node, self.uses):
            if (key := (original, node.args[1])) not in self.placings:
                self.placings[key] = placing_of(self.builder, self.wire(original), size)
            # Sharing these would keep three channels in memory from the first stretch to the last.
            where = places_on(self.builder, self.placings[key], span)
            return self._read("CompositorNodeMapUV", picture, where, True, "Extend")
        whole = tuple(map(int, size)) if isinstance(size, tuple) else size
        blank = self.builder.add("CompositorNodeBlankImage", {"Size": whole}).outputs[0]
        places = self.builder.add("CompositorNodeImageCoordinates", {0: blank})
        uv = places.outputs["Normalized"]
        if not node.detail:
            back = self.builder.vector_math("DIVIDE", (PICKED_AT - 0.5,) * 3, size)
            uv = self.builder.vector_math("ADD", uv, back)
        if node.args[2] is node.args[1]:
            return self._map(picture, uv, (1, 1), node.detail, "Extend")
        math = self.builder.vector_math
        scale = math("MULTIPLY", math("DIVIDE", size, span), (1, 1, 0))
        uv = math("MULTIPLY_ADD", uv, scale, (0, 0, 1))
        return self._read("CompositorNodeMapUV", picture, uv, True, "Extend")

    def _blur(self, node: Node, picture: Result, radius: Result) -> Result:
        size = (radius, radius) if isinstance(radius, float) else radius
        return self.builder.add("CompositorNodeBlur", {"Image": picture, "Size": size}).outputs[0]

    def _filter(self, kind: str, picture: Result) -> Result:
        return self.builder.add("CompositorNodeFilter", {"Image": picture, "Type": kind}).outputs[0]

    def _soften(self, node: Node, picture: Result) -> Result:
        soft = self._filter("Soften", picture)
        if node.channels > 1:
            return soft
        return self.builder.add("CompositorNodeSeparateColor", {0: soft}).outputs[0]

    def _switch(self, node: Node, *branches: Result) -> Result:
        kind = SOCKET_TYPES[node.channels]
        linked = (each.type for each in branches if isinstance(each, bpy.types.NodeSocket))
        if kind == "VECTOR" and next(linked, "") == "RGBA":  # Changing its type would copy it.
            kind, branches = "RGBA", tuple(map(self._as_colour, branches))
        chosen = branches[0]
        for index, branch in enumerate(branches[1:], start=1):
            if node.args[1 + index] is node.args[1]:
                continue
            flag = self.inputs(flag_name(node.args[0].detail.name, index))
            wires = {0: flag, 1: chosen, 2: branch}
            chosen = self.builder.add("GeometryNodeSwitch", wires, input_type=kind).outputs[0]
        return chosen

    def _as_colour(self, wire: Result) -> Result:
        """In the same pass over the picture as the arithmetic that gave it."""
        if getattr(wire, "type", "") != "VECTOR":
            return wire
        return self.builder.add("CompositorNodeSetAlpha", {"Image": wire}).outputs[0]

    def _is_in_colour(self, node: Node) -> bool:
        return node.channels == 3 and getattr(self.wire(node), "type", "") == "RGBA"

    def _call(self, node: Node, *args: Result) -> Result:
        passed = dict(zip(node.detail.arguments, node.args, strict=True))
        even = {name for name, arg in passed.items() if is_usually_even(arg)}
        colours = [
            name for name, arg in passed.items() if name not in even and self._is_in_colour(arg)
        ]
        group = self.shared.function_group(node.detail, even, colours)
        made = self.builder.add("CompositorNodeGroup", dict(enumerate(args)), node_tree=group)
        return dict(zip(node.detail.results, made.outputs, strict=True))


def _is_made_afresh(node: Node) -> bool:
    """A pixel's place is wanted all through an effect, and is quicker to add up than to keep."""
    is_sum = node.op is Op.ADD and not node.args[1].varies
    return is_sum and node.args[0] is Frame().pixel.node


_OTHERS: dict[Op, Callable[..., Result]] = {
    Op.CONSTANT: lambda _, node: node.detail,
    Op.INPUT: lambda self, node: self.inputs(node.detail.name),
    Op.LOG2: lambda self, _, value: self.builder.math("LOGARITHM", value, 2),
    Op.EXP2: lambda self, _, value: self.builder.math("POWER", 2, value),
    Op.DOT: lambda self, _, *wires: self.builder.vector_math("DOT_PRODUCT", *wires),
    Op.CLAMP: Translation._clamp,
    Op.MIX: Translation._mix,
    Op.JOIN: Translation._join,
    Op.PART: Translation._part,
    Op.SAMPLE: Translation._sample,
    Op.LOOKUP: Translation._lookup,
    Op.BLUR: Translation._blur,
    Op.SOFTEN: Translation._soften,
    Op.STEEPNESS: lambda self, _, picture: self._filter("Sobel", picture),
    Op.RESIZE: Translation._resize,
    Op.CALL: Translation._call,
    Op.RESULT: lambda _, node, results: results[node.detail],
}
