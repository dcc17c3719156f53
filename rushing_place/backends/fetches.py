"""What a stage can read of other pixels, and how places in it are found and weighed."""

from collections.abc import Sequence
from typing import NamedTuple

from ..pixel import Scalar, floor, maximum, minimum, mix
from ..pixel.flatten import scalar_inputs
from ..pixel.graph import Node, Op, node
from ..pixel.sampling import PICKED_AT, Texture

PIXEL = scalar_inputs("pixel", 2, varies=True)
FRAME_SIZE = scalar_inputs("size", 2, varies=False)


class Stored(NamedTuple):
    """One channel of a picture that a stage writes, blurred afterwards if it has a radius."""

    value: Node
    size: tuple[Node, ...]
    radius: Node | None = None


class Table(NamedTuple):
    texture: Texture
    channel: int
    size: tuple[Node, ...]
    key: str  # the parameter that can replace the texture, if there is one


class Reading:
    """Reads a source by arithmetic around plain fetches. A back end may know quicker ways."""

    def beside(self, source: Stored, offset: Sequence[Scalar], smooth: bool) -> Node:
        place = [Scalar(axis) + 0.5 + step for axis, step in zip(PIXEL, offset, strict=True)]
        return self.at(source, place, smooth)

    def resized(self, source: Stored, size: Sequence[Node], span: Sequence[Node]) -> Node:
        return self.at(source, stretched(source, span), True)

    def picked(self, source: Stored, span: Sequence[Node]) -> Node:
        return self.at(source, stretched(source, span, PICKED_AT), False)

    def at(self, source: Stored | Table, place: Sequence[Scalar], smooth: bool) -> Node:
        x, y = place
        if not (x.node.varies or y.node.varies):  # As when a pass is absent. Only stages can fetch.
            x += Scalar(PIXEL[0]) * 0
        if smooth:
            return self.between(source, x - 0.5, y - 0.5)
        return self.fetch(source, floor(x), floor(y)).node

    def between(self, source: Stored | Table, x: Scalar, y: Scalar) -> Node:
        """Bilinearly, with texels at the whole numbers."""
        left, below = floor(x), floor(y)
        rows = (
            mix(self.fetch(source, left, row), self.fetch(source, left + 1, row), x - left)
            for row in (below, below + 1)
        )
        return mix(next(rows), next(rows), y - below).node

    def fetch(self, source: Stored | Table, column: Scalar, row: Scalar) -> Scalar:
        place = within(source, column, 0).node, within(source, row, 1).node
        return Scalar(node(Op.FETCH, place, source))


def stretched(source: Stored, span: Sequence[Node], middle: float = 0.5) -> list[Scalar]:
    """The place in the source of each pixel of a copy that is stretched this far."""
    axes = zip(PIXEL, source.size, span, strict=True)
    return [(Scalar(axis) + middle) * (Scalar(old) / Scalar(new)) for axis, old, new in axes]


def within(source: Stored | Table, index: Scalar, axis: int) -> Scalar:
    """A table repeats, and beyond a picture its nearest pixel does."""
    count = Scalar(source.size[axis])
    if isinstance(source, Table):
        index -= floor((index + 0.5) * (1 / count)) * count
    # Tables are bounded too: no place, however wild, may read outside one.
    return minimum(maximum(index, 0), count - 1)
