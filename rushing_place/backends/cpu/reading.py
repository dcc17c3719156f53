"""Reading other pixels in the ways that a processor does quickly.

A fetch has one of two forms here. One in step takes the pixel's own column, a row that is the same
all along the pixel's own, and perhaps a whole step across that is the same for every pixel.
Any other takes a place, which joins a column and a row, and if it is bilinear also how far to go
towards the next of each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...pixel import Scalar, floor, mix
from ...pixel.graph import Node, Op, node
from ..fetches import FRAME_SIZE, PIXEL, Reading, Stored, Table, stretched, within


class PlaneReading(Reading):
    def beside(self, source: Stored, offset: Sequence[Scalar], smooth: bool) -> Node:
        x, y = offset
        if x.node.varies or y.node.varies:
            return super().beside(source, offset, smooth)

        def stepped(across: Scalar, up: Scalar) -> Scalar:
            return _in_step(source, Scalar(PIXEL[1]) + up, across.node)

        if not smooth:
            return stepped(floor(x + 0.5), floor(y + 0.5)).node
        left, below = floor(x), floor(y)
        rows = (
            mix(stepped(left, row), stepped(left + 1, row), x - left) for row in (below, below + 1)
        )
        return mix(next(rows), next(rows), y - below).node

    def resized(self, source: Stored, size: Sequence[Node], span: Sequence[Node]) -> Node:
        """A small picture is widened first, while it still has few rows."""
        if tuple(size) != FRAME_SIZE:
            return super().resized(source, size, span)
        x, y = (axis - 0.5 for axis in stretched(source, span))
        wide = Stored(self.between(source, x, Scalar(PIXEL[1])), (size[0], source.size[1]))
        return mix(_in_step(wide, floor(y)), _in_step(wide, floor(y) + 1), y - floor(y)).node

    def between(self, source: Stored | Table, x: Scalar, y: Scalar) -> Node:
        """Planes and tables have a column and a row to spare, so one place finds all four."""
        if isinstance(source, Stored):
            x, y = within(source, x, 0), within(source, y, 1)
        corner = _place(source, floor(x), floor(y))
        return node(Op.FETCH, [corner, (x - floor(x)).node, (y - floor(y)).node], source)

    def fetch(self, source: Stored | Table, column: Scalar, row: Scalar) -> Scalar:
        if isinstance(source, Stored):
            column, row = within(source, column, 0), within(source, row, 1)
        return Scalar(node(Op.FETCH, [_place(source, column, row)], source))


def is_in_step(fetch: Node) -> bool:
    """Whether neighbouring pixels read neighbouring pixels."""
    return fetch.op is Op.FETCH and fetch.args[0] is PIXEL[0]


class Grid(NamedTuple):
    """What a place is counted in. Sources of one grid share their places."""

    size: tuple[Node, ...]
    is_table: bool

    @classmethod
    def of(cls, source: Stored | Table) -> "Grid":
        return cls(source.size, isinstance(source, Table))

    def wrapping_bits(self, axis: int) -> int:
        """Keeping these bits of a place wraps a table whose side is a power of two. Else all."""
        side = self.size[axis]
        is_known = self.is_table and side.op is Op.CONSTANT
        return int(side.detail) - 1 if is_known and int(side.detail).bit_count() == 1 else -1


def _place(source: Stored | Table, *place: Scalar) -> Node:
    grid = Grid.of(source)
    axes = (
        within(source, each, axis) if grid.is_table and grid.wrapping_bits(axis) < 0 else each
        for axis, each in enumerate(place)
    )
    return node(Op.JOIN, [each.node for each in axes], grid)


def _in_step(source: Stored, row: Scalar, *across: Node) -> Scalar:
    return Scalar(node(Op.FETCH, (PIXEL[0], within(source, row, 1).node, *across), source))
