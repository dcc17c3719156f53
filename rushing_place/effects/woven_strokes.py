"""The built-in swatches: bundles of short pen strokes, woven over one another."""

import numpy as np

from ..pixel import Texture
from .swatch_atlas import SIZE, TILE, atlas_of
from .swatch_scans import Ink

_BUNDLES = 9  # along the side of a tile
_SIDE = 71  # of the square that holds one
# For each layer: the direction of its strokes in radians, their width, and where its bundles lie.
_LAYERS = (0.9, 2.1, 0), (2.5, 2.2, 0.5), (0.1, 2.5, 0.25), (1.6, 2.9, 0.75)


def _bundle(random: np.random.RandomState, turn: float, width: float) -> list[Ink]:
    """Six strokes side by side."""
    y, x = np.indices((_SIDE, _SIDE)) - _SIDE // 2
    strokes = []
    for place in np.arange(6) - 2.5:
        angle = turn + place * 0.03 + random.uniform(-0.04, 0.04)
        along = x * np.cos(angle) + y * np.sin(angle) + random.uniform(-4, 4)
        along /= random.uniform(20, 27)
        across = y * np.cos(angle) - x * np.sin(angle) + place * 7.4 + along**2 * 1.8
        pressure = np.sqrt((1 - along**2).clip(0)) * (1 - along * 0.3) * random.uniform(0.85, 1.15)
        ink = np.minimum(pressure * width / 2 + 0.5 - np.abs(across), pressure * 3)
        strokes.append(ink.clip(0, 1))
    return strokes


def _woven() -> Ink:
    """Each layer gives two swatches: one with every other stroke, and one with them all."""
    random, swatches = np.random.RandomState(5), [np.zeros((TILE, TILE))]
    for turn, width, shift in _LAYERS:
        halves = np.array([swatches[-1]] * 2)
        for row, column in np.ndindex(_BUNDLES, _BUNDLES):
            corner = np.add((row, column + row / 3), shift + random.random_sample(2) * 0.25)
            rows, columns = (corner[:, None] * TILE / _BUNDLES + np.arange(_SIDE)).astype(
                int
            ) % TILE
            here = np.ix_(rows, columns)
            strokes = _bundle(random, turn + random.uniform(-0.45, 0.45), width)
            for ink, drawn in zip(halves, (strokes[::2], strokes), strict=True):
                ink[here] = np.max([ink[here], *drawn], axis=0)
        swatches += list(halves)
    return atlas_of(swatches)


WOVEN_STROKES = Texture("Woven Strokes", _woven, SIZE, smooth=True)
