"""Filling in the group by which shadow rays in Cycles find the file's cut-outs and canvases."""

from collections.abc import Sequence
from typing import NamedTuple

import bpy
from bpy.types import NodeSocket, NodeTree

from ...blender.names import RP_FILLED
from ...blender.tree_builder import TreeBuilder, Wire
from ...blender.tree_layout import arrange
from ..library import key_of
from .reading import CLEAR, Cut, Painted

MOST_TEXTURES = 12
"""Every toon and cel material holds them all, and a shader has room for only so many."""


class Opening(NamedTuple):
    cut: Cut | None
    painted: Painted | None


def opening_groups() -> list[NodeTree]:
    groups = bpy.data.node_groups
    return [each for each in groups if key_of(each) == "shadow_openings" and each.is_editable]


def fill_openings(rows: Sequence[Opening]) -> bool:
    """The first has the number after `CLEAR`. Returns whether anything changed."""
    wanted = repr(list(rows))
    stale = [each for each in opening_groups() if each.get(RP_FILLED, "[]") != wanted]
    for group in stale:
        _fill(group, rows)
        group[RP_FILLED] = wanted
    return bool(stale)


def is_cut_away(builder: TreeBuilder, level: Wire, cut: Cut) -> NodeSocket:
    """1 or 0. It works in shaders and in geometry nodes."""
    middle, reach = (cut.low + cut.high) / 2, (cut.high - cut.low) / 2 + 1e-3
    return builder.math("SUBTRACT", 1, builder.math("COMPARE", level, middle, max(reach, 0)))


def _fill(group: NodeTree, rows: Sequence[Opening]) -> None:
    group.nodes.clear()
    builder = TreeBuilder(group)
    mask, position = builder.add("NodeGroupInput").outputs[:2]
    number = builder.add("ShaderNodeSeparateXYZ", {0: mask}).outputs[2]
    is_clear = builder.math("COMPARE", number, CLEAR, 0.5)
    holes: dict[Cut | Painted, NodeSocket] = {}
    for at, row in enumerate(rows, start=CLEAR + 1):
        if row.cut and row.cut not in holes:
            holes[row.cut] = _in_texture(builder, row.cut, mask)
        if row.painted and row.painted not in holes:
            holes[row.painted] = _in_paint(builder, row.painted, position)
        is_row = builder.math("COMPARE", number, at, 0.5)
        for part in [each for each in (row.cut, row.painted) if each]:
            is_clear = builder.math("MULTIPLY_ADD", is_row, holes[part], is_clear)
    builder.add("NodeGroupOutput", {0: builder.math("MINIMUM", is_clear, 1)})
    arrange(group)


def _in_texture(builder: TreeBuilder, cut: Cut, place: Wire) -> NodeSocket:
    image, _, output, extension, interpolation = cut.lookup
    options = {"image": image, "extension": extension, "interpolation": interpolation}
    level = builder.add("ShaderNodeTexImage", {0: place}, **options).outputs[output]
    return is_cut_away(builder, level, cut)


def _in_paint(builder: TreeBuilder, painted: Painted, position: Wire) -> NodeSocket:
    here = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    node = builder.add("ShaderNodeGroup", node_tree=painted.mask)
    builder.feed(node.inputs["Offset"], builder.vector_math("SUBTRACT", position, here))
    test = "LESS_THAN" if painted.is_revealed else "GREATER_THAN"
    return builder.math(test, node.outputs["Mask"], 0.5)
