"""Tables of dots that repeat at half their size, so that zooming in only ever adds dots.

A table is a row of slices through one octave of zoom. The last slice is four copies of the first at
half the size, and holds every dot of the first, within a small part of their spacing. Between them
the other dots grow in turn. Every slice is evened out, so that the share of it below any threshold
is that threshold.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..pixel import Texture

DOTS = 32  # along the side of a first slice
TEXELS = 320  # along the side of any slice
STEPS = 8  # from the first slice to the last
ROWS = TEXELS + 2  # with the row that bilinear reading needs on each side

_GROWTH = 0.5  # of an octave, for a scattered dot to reach its size
_ROUNDS = 30

Points = NDArray[np.float64]


class Dots(NamedTuple):
    """Every dot of the last slice."""

    first: Points  # where it is in the first slice
    last: Points
    starts: NDArray[np.float64]  # how far through the octave it begins to grow
    growth: float
    near: NDArray[np.intp] | None = None


def _gaps(points: Points, others: Points) -> tuple[Points, NDArray[np.float64]]:
    """The short way round the torus between pairs, and its square in first-slice spacings."""
    gaps = points - others
    gaps -= np.rint(gaps)
    return gaps, (gaps[..., 0] ** 2 + gaps[..., 1] ** 2) * DOTS**2


def _neighbours(points: Points, count: int) -> NDArray[np.intp]:
    steps = (points * 2**16).astype(np.int64).astype(np.int16)  # wraps as the torus does
    across, up = ((axis[:, None] - axis).astype(np.int32) >> 7 for axis in steps.T)
    # The index rides in the low bits, which also settles ties.
    keys = (across * across + up * up) * len(points) + np.arange(len(points), dtype=np.int32)
    np.fill_diagonal(keys, 2**31 - 1)
    return np.partition(keys, count)[:, :count] % len(points)


def _spread(points: Points, near: NDArray[np.intp], radii: NDArray[np.float64]) -> Points:
    """One step of pushing discs out of one another. Radii are in first-slice spacings."""
    gaps, squared = _gaps(points[:, None], points[near])
    distance = np.sqrt(squared) + 1e-9
    present = radii[near] > 0
    overlap = np.maximum(radii[:, None] + radii[near] - distance, 0) * present
    # The smaller of two gives way.
    give = radii[near] ** 2 / (radii[:, None] ** 2 + radii[near] ** 2 + 1e-9)
    return points + _whole(gaps * (overlap * give / distance * 0.4)[..., None]).sum(axis=1) / 2**30


def _whole(values: NDArray[np.float64]) -> NDArray[np.int64]:
    """Sums of whole numbers come out the same on every machine."""
    return np.rint(values * 2**30).astype(np.int64)


def _even_points() -> Points:
    cells = np.indices((DOTS, DOTS)).reshape(2, -1).T
    points = (cells + np.random.RandomState(3).random_sample(cells.shape) * 1.3) / DOTS
    near, radii = _neighbours(points, 20), np.full(len(points), 0.6)
    for _ in range(_ROUNDS):
        points = _spread(points, near, radii)
    return points % 1


def _scatter() -> Dots:
    coarse = _even_points()
    last = (coarse + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])[:, None]).reshape(-1, 2) / 2
    kept = _gaps(coarse[:, None], last)[1].argmin(axis=1)
    first = last.copy()
    first[kept] += _gaps(coarse, last[kept])[0]

    middle = (first + last) / 2
    near = _neighbours(middle, 24)
    pushes = _whole(1 / (1 + _gaps(middle[:, None], middle[near])[1] * 2) ** 4)
    crowding, starts = np.zeros(len(last), np.int64), np.full(len(last), -1.0)
    for count in range(len(last)):
        added = kept[count] if count < len(coarse) else crowding.argmin()
        crowding[near[added]] += pushes[added]
        crowding[added] = 2**50
        if count >= len(coarse):
            starts[added] = np.log2(count / len(coarse)) / 2 * (1 - _GROWTH)
    return Dots(first, last, starts, _GROWTH, near)


def _grid() -> Dots:
    """The middles of the cells grow first, and then the middles of their sides."""
    steps = np.indices((2 * DOTS, 2 * DOTS)).reshape(2, -1).T
    points = steps / (2 * DOTS)
    # Off the texels' own grid, whose symmetry would leave few distinct thresholds.
    nudge = np.array([0.3, 0.14]) / TEXELS
    return Dots(
        points + nudge, points + nudge / 2, np.array([-1, 0.5, 0])[(steps % 2).sum(axis=1)], 0.5
    )


def _slice(dots: Dots, zoom: float) -> NDArray[np.float64]:
    # Dots start slowly, since slices that differ much do not blend to the right tone.
    areas = np.clip((zoom - dots.starts) / dots.growth, 0, 1) ** 2
    points = dots.first + (dots.last - dots.first) * zoom
    if dots.near is not None and 0 < zoom < 1:
        radii = np.sqrt(areas / areas.sum()) * DOTS * 0.6
        for _ in range(_ROUNDS // 4):
            points = _spread(points, dots.near, radii)
    centres = (points % 1)[areas > 0, ::-1, None] * TEXELS
    reach = round(TEXELS / DOTS * (1.1 - zoom * 0.4))
    texels = centres.astype(int) + np.arange(-reach, reach + 1)
    rows, columns = np.moveaxis(texels % TEXELS, 1, 0)
    up, across = np.moveaxis((texels + 0.5 - centres) ** 2 / areas[areas > 0, None, None], 1, 0)
    nearest = np.full(TEXELS**2, 1e6)
    codes = rows[:, :, None] * TEXELS + columns[:, None]
    np.minimum.at(nearest, codes.ravel(), (up[:, :, None] + across[:, None]).ravel())
    _, level, counts = np.unique(nearest.round(6), return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / TEXELS**2)[level].reshape(TEXELS, TEXELS)


def _evened(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Reading between texels and slices draws values toward the middle. Push them back out."""
    levels = np.linspace(0, 1, 65)
    up, across, toward = np.random.RandomState(4).random_sample((3, TEXELS // 3, TEXELS // 3))
    first, second = np.s_[0 : TEXELS // 3 * 3 : 3], np.s_[1 : TEXELS // 3 * 3 : 3]
    for _ in range(2):
        left, right = (
            table[:, first, column] * up + table[:, second, column] * (1 - up)
            for column in (first, second)
        )
        read = left * across + right * (1 - across)
        for index, own in enumerate(read):
            beside = read[[step for step in (index - 1, index + 1) if 0 <= step <= STEPS]]
            seen = own + (beside - own) * toward * 0.4
            below = np.histogram(seen, levels)[0].cumsum() / seen.size
            table[index] = np.interp(table[index], levels, [0, *below])
    return table


def _atlas() -> NDArray[np.float64]:
    """Scattered slices, then the grid's. Red is a slice, and green the one after it."""
    zooms = np.linspace(0, 1, STEPS + 1)
    tables = [
        _evened(np.array([_slice(dots, zoom) for zoom in zooms])) for dots in (_scatter(), _grid())
    ]
    pairs = [np.stack([table[:-1], table[1:], table[1:] * 0], axis=-1) for table in tables]
    padded = np.pad(np.concatenate(pairs), ((0, 0), (1, 1), (0, 0), (0, 0)), mode="wrap")
    return np.rint(padded * 255) / 255


FRACTAL_DOTS = Texture("Fractal Dots", _atlas, (TEXELS, 2 * STEPS * ROWS), smooth=True)
