"""Paint as sparse tiles of cells, laid out as the two images that materials read.

The atlas holds each tile as a row of slices. Its red is paint made by hand, its green is trails,
and its blue is green times the frame on which the trail arrives, so that it blends with empty
cells. The index says where in the atlas the tile at each place is.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import UserError

CELLS = 13  # along each side of a tile
SIDE = CELLS + 3  # Cubic look-ups read past a slice's edge, so tiles repeat their neighbours'.
SLICES = CELLS + 1
COLUMNS = 8  # tiles across the atlas
INDEX_WIDTH = 1024
MOST_TILES = 4096
MOST_PLACES = 2**22  # in the box around all tiles
PAINT, ERASE, TRAIL = 0, 1, 2

_GROWTH = 8  # Both images grow in steps, since a new size makes Blender update materials.
_ACROSS = np.arange(SIDE, dtype=np.float32) - 1
_UP = np.arange(SLICES, dtype=np.float32)
_TOO_MUCH = "Lower its resolution, or add another canvas."

Place = tuple[int, ...]


class Dab(NamedTuple):
    x: float
    y: float
    z: float
    radius: float
    softness: float
    kind: float = PAINT
    """Each trail has a number of its own, from `TRAIL` up."""
    frame: float = 0


class Tiles:
    def __init__(self, cell: float) -> None:
        self.cell = float(cell)
        self.slots: dict[Place, int] = {}
        self.atlas = _blank(_GROWTH)

    def apply(self, dab: Dab) -> None:
        centre = [part / self.cell for part in dab[:3]]
        # A smaller or harder dab would fall between cells, or show their steps.
        radius = max(dab.radius / self.cell, 1.0)
        rim = max(radius * dab.softness, 1.0)
        reach = radius + rim / 2
        places = _places_within(centre, reach)
        if dab.kind != ERASE:
            self._add([place for place in places if place not in self.slots])
        for place in filter(self.slots.__contains__, places):
            x, y, z = (part - at * CELLS for part, at in zip(centre, place, strict=True))
            square = (_ACROSS - y)[:, None, None] ** 2 + (_UP - z)[:, None] ** 2
            cover = ((reach - np.sqrt(square + (_ACROSS - x) ** 2)) / rim).clip(0, 1)
            _blend(self._tile(place), cover, dab)

    def drop_empty(self) -> None:
        self.slots = {at: slot for at, slot in self.slots.items() if self._tile(at)[..., :2].any()}

    def index(self) -> tuple[NDArray[np.float32], NDArray[np.int_], NDArray[np.int_]]:
        """The index's pixels, the place of its first tile, and its size in tiles."""
        first, span = _bounds(list(self.slots))
        pixels = np.zeros((-(-span.prod() // INDEX_WIDTH), INDEX_WIDTH, 4), np.float32)
        pixels[..., 3] = 1
        if self.slots:
            entries = np.ravel_multi_index((np.array(list(self.slots)) - first).T, span, order="F")
            row, column = np.divmod(list(self.slots.values()), COLUMNS)
            pixels.reshape(-1, 4)[entries, :3] = np.stack([column, row, np.ones_like(row)], 1)
        return pixels, first, span

    def read_index(
        self, pixels: NDArray[np.float32], first: NDArray[np.int_], span: NDArray[np.int_]
    ) -> None:
        entries = pixels.reshape(-1, 4)
        held = np.flatnonzero(entries[:, 2])
        places = np.stack(np.unravel_index(held, span, order="F"), 1) + first
        slots = (entries[held, 1] * COLUMNS + entries[held, 0]).astype(int)
        self.slots = dict(zip(map(tuple, places.tolist()), slots.tolist(), strict=True))

    def _tile(self, place: Place) -> NDArray[np.float32]:
        """A view of the atlas, by y, z, x and channel."""
        row, column = divmod(self.slots[place], COLUMNS)
        return self.atlas.reshape(-1, SIDE, COLUMNS, SLICES, SIDE, 4)[row, :, column]

    def _add(self, places: list[Place]) -> None:
        if not places:
            return
        if len(self.slots) + len(places) > MOST_TILES:
            raise _full()
        if _bounds([*self.slots, *places])[1].prod(dtype=float) > MOST_PLACES:
            raise UserError(f"The paint would lie too far apart for one canvas. {_TOO_MUCH}")
        taken = set(self.slots.values())
        free = (slot for slot in itertools.count() if slot not in taken)
        self.slots.update(zip(places, free, strict=False))
        rows, needed = len(self.atlas) // SIDE, max(self.slots.values()) // COLUMNS + 1
        if needed > rows:
            grown = min(max(needed, rows + max(_GROWTH, rows // 4)), MOST_TILES // COLUMNS)
            self.atlas = np.concatenate([self.atlas, _blank(grown - rows)])


def _blank(rows: int) -> NDArray[np.float32]:
    pixels = np.zeros((rows * SIDE, COLUMNS * SLICES * SIDE, 4), np.float32)
    pixels[..., 3] = 1
    return pixels


def _full() -> UserError:
    return UserError(f"A canvas holds at most {MOST_TILES} painted tiles. {_TOO_MUCH}")


def _places_within(centre: list[float], reach: float) -> list[Place]:
    """Every tile that has a cell, or a copy of its neighbour's, in this ball."""
    if (reach / CELLS) ** 3 > MOST_TILES:
        raise _full()
    gaps = [
        [
            (at, max(at * CELLS - 1 - part, part - (at + 1) * CELLS - 1, 0) ** 2)
            for at in range(int((part - reach - 1) // CELLS), int((part + reach + 1) // CELLS) + 1)
        ]
        for part in centre
    ]
    return [
        (x, y, z) for (x, a), (y, b), (z, c) in itertools.product(*gaps) if a + b + c < reach**2
    ]


def _bounds(places: list[Place]) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    steps = np.array(places or [(0, 0, 0)], float) // _GROWTH
    first, last = steps.min(0), steps.max(0)
    return first.astype(int) * _GROWTH, (last - first + 1).astype(int) * _GROWTH


def _blend(tile: NDArray[np.float32], cover: NDArray[np.float32], dab: Dab) -> None:
    by_hand, trail, timed = tile[..., 0], tile[..., 1], tile[..., 2]
    if dab.kind == PAINT:
        np.maximum(by_hand, cover, out=by_hand)
        return
    arrival = timed / np.maximum(trail, 1e-20)
    if dab.kind == ERASE:
        np.minimum(by_hand, 1 - cover, out=by_hand)
        np.minimum(trail, 1 - cover, out=trail)
    else:
        # A cell's frame is the first on which it is half covered, or else most covered.
        is_first = np.where(trail < 0.5, cover > trail, (cover >= 0.5) & (dab.frame < arrival))
        arrival[is_first] = dab.frame
        np.maximum(trail, cover, out=trail)
    np.multiply(arrival, trail, out=timed)
