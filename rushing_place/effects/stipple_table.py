"""A scatter of dots that is part of itself at half the size, so that no dot ever moves.

Twice any dot's place, on the torus, is another dot's place. So four copies at half the size hold
every dot, and three times as many new ones. Those are added in turn through an octave, each in the
widest gap. Places are whole numbers, so the table is the same on every machine.
"""

import numpy as np
from numpy.typing import NDArray

from ..pixel import Texture

DOTS = 56  # along a side, as an octave begins
TEXELS = 336  # along a side
SLICES = 4  # in an octave. Each has the dots that begin to grow before its end
GROWTH = 0.1  # of an octave, for a dot to reach its size
STEPS = 8  # in a texel, in which the way to a dot is given

_DOUBLINGS = 13  # after which the first few dots come back to where they began
_CYCLE = 2**_DOUBLINGS - 1
_SIDE = _CYCLE * 2**22

Places = NDArray[np.int64]


def _gaps_squared(place: NDArray[np.int16], others: NDArray[np.int16]) -> NDArray[np.int32]:
    """The short way round, between places as `_wrapping` gives them."""
    across, up = ((others[axis] - place[axis]).astype(np.int32) >> 1 for axis in range(2))
    return across * across + up * up


def _wrapping(places: Places) -> NDArray[np.int16]:
    return np.ascontiguousarray((places * 2**16 // _SIDE).astype(np.int16).T)


def _halves(places: Places) -> Places:
    corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * _SIDE
    return ((places[:, None] + corners) // 2).reshape(-1, 2)


def _in_turn() -> Places:
    """Every dot of an octave's end, in the order of coming. The first quarter are its start."""
    count = DOTS**2
    cycles = (
        np.array([1237, 3391]) * 2 ** np.arange(_DOUBLINGS)[:, None] % _CYCLE * (_SIDE // _CYCLE)
    )
    dots, offered = np.zeros((2, 4 * count, 2), np.int64)
    dots_wrapping, offered_wrapping = np.zeros((2, 2, 4 * count), np.int16)
    room = np.full(4 * count, -1, np.int32)
    # With no luck in the choice, the dots would settle into crystals.
    luck = np.random.RandomState(4).randint(45, 101, 4 * count)
    for index in range(4 * count):
        dots[index] = cycles[index] if index < len(cycles) else offered[(room * luck).argmax()]
        dots_wrapping[:, index] = _wrapping(dots[index])
        if index < count:
            for slot, half in enumerate(_halves(dots[index : index + 1]), start=4 * index):
                offered[slot], offered_wrapping[:, slot] = half, _wrapping(half)
                room[slot] = _gaps_squared(_wrapping(half), dots_wrapping[:, : index + 1]).min()
        np.minimum(room, _gaps_squared(dots_wrapping[:, index], offered_wrapping), out=room)
    return dots


def _slice(steps: Places, turns: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each texel, the way to the nearest dot and that dot's turn."""
    around = np.arange(-TEXELS // DOTS - 1, TEXELS // DOTS + 2)
    texels = steps[:, :, None] // STEPS + around
    ways = steps[:, :, None] - texels * STEPS - STEPS // 2
    squared = ways[:, 0, None, :] ** 2 + ways[:, 1, :, None] ** 2
    codes = texels[:, 1, :, None] % TEXELS * TEXELS + texels[:, 0, None, :] % TEXELS
    # The dot's number rides in the low digits.
    nearest = np.full(TEXELS**2, 2**40)
    keys = squared * len(steps) + np.arange(len(steps))[:, None, None]
    np.minimum.at(nearest, codes.ravel(), keys.ravel())
    owner = nearest % len(steps)
    middles = np.indices((TEXELS, TEXELS))[::-1].reshape(2, -1).T * STEPS + STEPS // 2
    side = TEXELS * STEPS
    way = (steps[owner] - middles + side // 2) % side - side // 2
    return np.column_stack([(way + 128).clip(0, 255) / 255, turns[owner]])


def _table() -> NDArray[np.float64]:
    steps = _in_turn() * (TEXELS * STEPS) // _SIDE
    turns = np.rint(np.log2(np.maximum(np.arange(len(steps)) / DOTS**2, 1)) / 2 * 255) / 255
    ends = np.searchsorted(turns, np.arange(1, SLICES + 1) / SLICES + GROWTH / 2)
    return np.concatenate([_slice(steps[:end], turns[:end]) for end in ends])


STIPPLE_DOTS = Texture("Stipple Dots", _table, (TEXELS, TEXELS * SLICES))
