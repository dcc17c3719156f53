"""Reading a place of its own for each pixel. `places` points to an index for each lane."""

from collections.abc import Sequence

from .primitives import Words
from .registers import LANES, Register

LOOK_AHEAD = LANES
"""How many pixels early a place is asked for. Planes and large tables do not stay in the cache."""
TEXEL = 3  # floats. Four are loaded, to fill a register.


def nearest(w: Words, plane: Register, places: Register) -> Register:
    return w.vector([plane[each] for each in _indices(w, places)])


def between_pixels(
    w: Words, plane: Register, stride: Register, places: Register, *shares: Register
) -> Register:
    corners = []
    for row in (plane, plane.after(stride)):
        for later in _indices(w, places.after(LOOK_AHEAD))[::4]:
            w.ask_for(row.after(later))
        # One load brings a pixel and the next.
        pairs = w.vector([row.after(each).cast("float64")[0] for each in _indices(w, places)])
        corners += [w.halves(pairs).lanes(range(side, 2 * LANES, 2)) for side in (0, 1)]
    return _weighed(corners, _weights(w, *shares))


def between_texels(
    w: Words, table: Register, stride: Register, places: Register, *shares: Register
) -> list[Register]:
    """Each of the three channels. One load brings all those of a texel."""
    rows = table, table.after(stride)
    for later in _indices(w, places.after(LOOK_AHEAD)):
        for row in rows:
            w.ask_for(row.after(later).after(TEXEL))
    corners = [row.after(step) for row in rows for step in (0, TEXEL)]
    weights = _weights(w, *shares)
    texels = [
        _weighed(
            [corner.load(place, 4) for corner in corners],
            [weight.lanes([lane] * 4) for weight in weights],
        )
        for lane, place in enumerate(_indices(w, places))
    ]
    fours = [_by_channel(*texels[first : first + 4]) for first in range(0, LANES, 4)]
    return [_joined(channel) for channel in zip(*fours, strict=True)]


def _indices(w: Words, places: Register) -> list[Register]:
    return [w.index(places.cast("int32")[lane]) for lane in range(LANES)]


def _weights(w: Words, across: Register, up: Register) -> list[Register]:
    return [x * y for y in (w.f(1) - up, up) for x in (w.f(1) - across, across)]


def _weighed(values: Sequence[Register], weights: Sequence[Register]) -> Register:
    first, *others = (value * weight for value, weight in zip(values, weights, strict=True))
    return sum(others, first)


def _by_channel(a: Register, b: Register, c: Register, d: Register) -> list[Register]:
    """Four texels' red, green and blue, by the shuffles that processors have."""
    low = a.lanes([0, 4, 1, 5], b), c.lanes([0, 4, 1, 5], d)
    high = a.lanes([2, 6, 3, 7], b), c.lanes([2, 6, 3, 7], d)
    chosen = (low, [0, 1, 4, 5]), (low, [2, 3, 6, 7]), (high, [0, 1, 4, 5])
    return [first.lanes(lanes, second) for (first, second), lanes in chosen]


def _joined(vectors: Sequence[Register]) -> Register:
    if len(vectors) == 1:
        return vectors[0]
    half = len(vectors) // 2
    return _joined(vectors[:half]).lanes(range(4 * len(vectors)), _joined(vectors[half:]))
