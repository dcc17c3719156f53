"""Filling in the group by which shadow rays in Cycles find the file's cut-outs and canvases."""

import zlib
from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import NodeSocket, NodeTree

from ...blender.drivers import drive
from ...blender.names import RP_FILLED
from ...blender.node_settings import apply_settings
from ...blender.tree_builder import TreeBuilder, Wire
from ...blender.tree_layout import arrange
from ..library import key_of
from .atlas import MOST_TILES, fits_atlas, in_atlas, tile_content, tile_number
from .reading import CLEAR, Cut, Painted
from .recipes import HIT, READ, Made, Recipe, Value
from .seals import digest_of, seal

MOST_TEXTURES = 4
"""Plain cut-outs that are read from their own images. The rest are tiles of one."""
_NUMBERS = 60_000  # Interpolating across a face would blur higher ones.


class Opening(NamedTuple):
    alpha: Cut | Recipe | None
    painted: Painted | None


class Openings:
    """It numbers them as it meets them.

    A row's number comes from what it holds, because linked objects bring their own file's marks.
    """

    def __init__(self) -> None:
        self.rows: dict[Opening, int] = {}
        self.tiles: dict[Cut, int] = {}

    def number(self, row: Opening) -> int:
        if not any(row):
            return 0
        if isinstance(cut := row.alpha, Cut):  # The mask holds the place, whatever the UV map.
            row = row._replace(alpha=(cut := cut._replace(lookup=cut.lookup._replace(uv_map=""))))
            is_full = sum(isinstance(each.alpha, Cut) for each in self.rows) >= MOST_TEXTURES
            has_room = cut in self.tiles or len(self.tiles) < MOST_TILES
            if (
                is_full
                and has_room
                and fits_atlas(cut)
                and not row.painted
                and row not in self.rows
            ):
                return self.tiles.setdefault(cut, tile_number(len(self.tiles), cut))
        if row not in self.rows:
            number = CLEAR + 1 + zlib.crc32(repr(row).encode()) % _NUMBERS
            while number in self.rows.values():
                number += 1
            self.rows[row] = number
        return self.rows[row]

    @property
    def digest(self) -> str:
        return digest_of(self.rows, *map(tile_content, self.tiles)) if self.rows else ""


def opening_groups() -> list[NodeTree]:
    return [each for each in bpy.data.node_groups if key_of(each) == "shadow_openings"]


def fill_openings(openings: Openings) -> bool:
    """Returns whether anything changed."""
    wanted = openings.digest
    own = [each for each in opening_groups() if each.is_editable]
    stale = [each for each in own if each.get(RP_FILLED, "") != seal(each, wanted)]
    for group in stale:
        _fill(group, openings)
        group[RP_FILLED] = seal(group, wanted)
    return bool(stale)


def is_cut_away(builder: TreeBuilder, level: Wire, cut: Cut) -> NodeSocket:
    """1 or 0. It works in shaders and in geometry nodes."""
    middle, reach = (cut.low + cut.high) / 2, (cut.high - cut.low) / 2 + 1e-3
    return builder.math("SUBTRACT", 1, builder.math("COMPARE", level, middle, max(reach, 0)))


def _fill(group: NodeTree, openings: Openings) -> None:
    group.animation_data_clear()
    group.nodes.clear()
    builder = TreeBuilder(group)
    given = builder.add("NodeGroupInput").outputs
    mask = given["Mask"]
    alpha, _, number = builder.add("ShaderNodeSeparateXYZ", {0: mask}).outputs
    hit = _Hit(builder, {each.name: each for each in given}, number)

    @cache
    def hole(part: Cut | Recipe | Painted) -> NodeSocket:
        if isinstance(part, Recipe):
            return builder.add(
                "ShaderNodeMath",
                {0: 1, 1: hit.worked_out(part)},
                operation="SUBTRACT",
                use_clamp=True,
            ).outputs[0]
        if isinstance(part, Cut):
            return _in_texture(builder, part, mask)
        return _in_paint(builder, part, given["Position"])

    is_even = builder.math("COMPARE", number, CLEAR, 0.5)
    is_clear = builder.math("MULTIPLY", is_even, builder.math("SUBTRACT", 1, alpha))
    for row, at in openings.rows.items():
        is_row = builder.math("COMPARE", number, at, 0.5)
        for part in [each for each in (row.alpha, row.painted) if each]:
            is_clear = builder.math("MULTIPLY_ADD", is_row, hole(part), is_clear)
    if openings.tiles:
        is_clear = builder.math("ADD", is_clear, in_atlas(builder, [*openings.tiles], mask, number))
    builder.add("NodeGroupOutput", {0: builder.math("MINIMUM", is_clear, 1)})
    arrange(group)


class _Hit:
    """Where recipes are worked out. The ray is cast again if they read more of the face."""

    def __init__(self, builder: TreeBuilder, given: dict[str, NodeSocket], number: Wire) -> None:
        self._builder, self._given, self._number = builder, given, number
        self._ray, self._read, self._known = (
            cache(self._cast),
            cache(self._attribute),
            cache(self._facts),
        )

    def worked_out(self, recipe: Recipe) -> Wire:
        made: list[list[NodeSocket]] = []

        def wire(value: Value) -> Wire:
            return made[value.step][value.output] if isinstance(value, Made) else value

        for kind, settings, inputs, followed in recipe.steps:
            if kind in (HIT, READ):
                made.append(self._known() if kind == HIT else self._read(settings[0][1]))
                continue
            node = self._builder.add(kind)
            apply_settings(node, settings)
            for index, value in inputs:
                self._builder.feed(node.inputs[index], wire(value))
            for path, index, read in followed:
                drive(node.id_data, f"{node.path_from_id()}.{path}", index, "value", value=read)
            made.append(list(node.outputs))
        return wire(recipe.alpha)

    def _facts(self) -> list[NodeSocket]:
        uv = self._builder.vector_math("MULTIPLY", self._given["Mask"], (1, 1, 0))
        return [*(self._given[name] for name in ("Position", "Normal", "Direction")), uv]

    def _cast(self) -> bpy.types.Node:
        builder, given = self._builder, self._given
        is_row = builder.math("GREATER_THAN", self._number, CLEAR + 0.5)
        reach = builder.math("MULTIPLY", given["Distance"], is_row)
        return builder.add(
            "ShaderNodeRaycast", {0: given["Start"], 1: given["Direction"], 2: reach}
        )

    def _attribute(self, name: str) -> list[NodeSocket]:
        ray = self._ray()
        label = ray.sample_attribute_items.new("RGBA", "Attribute").name
        ray.inputs[label].default_value = name
        return [ray.outputs[label], ray.outputs[f"{label} Alpha"]]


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
