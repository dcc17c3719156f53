"""The strokes of dry media, as a repeating texture. They run along its rows.

Red and green are patches of shading with the point, and blue is sweeps with the side.
"""

import numpy as np
from numpy.typing import NDArray

from ..pixel import Texture

STROKE_WIDTH = 3
"""Of a stroke with the point, in texels."""
MEAN = 0.25
"""Of each channel."""

_SIZE = 512
Graphite = NDArray[np.floating]


def _patch(random: np.random.RandomState, turn: float, width: float, count: int) -> Graphite:
    """Strokes side by side, as the wrist swings them: each lands firmly and lifts off thin."""
    half_length, spacing = random.uniform(32, 62) + width * 1.6, width * random.uniform(1.3, 2)
    reach = int(np.hypot(half_length + 10, spacing * count / 2 + 10))
    y, x = np.indices((2 * reach, 2 * reach), np.float32) - reach
    along, across = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    across += along**2 * random.uniform(0, 0.0016)
    along += across * random.uniform(-0.7, 0.7)
    patch = np.zeros_like(along)
    for index in range(count):
        middle, lean = (index - count / 2 + random.uniform(0.2, 0.8)) * spacing, (index % 2) * 0.04
        away = np.abs(across - middle + along * (lean + random.uniform(-0.045, 0.005)))
        near = away < width
        travelled = (along[near] + random.uniform(-9, 9)) / (half_length * random.uniform(0.7, 1))
        pressure = (1 - travelled**4).clip(0) * (1 - travelled * 0.4)
        cover = ((pressure * 0.2 + 0.3) * width + 0.5 - away[near]).clip(0, 1)
        patch[near] += cover * pressure * random.uniform(0.45, 1.3)
    return patch


def _layer(seed: int, turn: float, width: float, count: int, rows: int) -> Graphite:
    random, sheet = np.random.RandomState(seed), np.zeros((_SIZE, _SIZE))
    columns = rows * 3 // 4
    for row, column in np.ndindex(rows, columns):
        patch = _patch(random, turn + random.uniform(-0.16, 0.16), width, count)
        place = (row, column + row / 2) + random.random_sample(2) * 0.5
        corner = (place * _SIZE / (rows, columns)).astype(int)
        sheet[np.ix_(*(corner[:, None] + np.arange(len(patch))) % _SIZE)] += patch
    return sheet * (MEAN / sheet.mean())


def _scribbles() -> Graphite:
    point = [_layer(seed, turn, STROKE_WIDTH, 11, 8) for seed, turn in ((1, 0), (2, 0.3))]
    side = _layer(3, -0.1, STROKE_WIDTH * 4, 3, 8)
    return np.rint(np.dstack([*point, side]).clip(0, 1) * 255) / 255


SCRIBBLES = Texture("Scribbles", _scribbles, (_SIZE, _SIZE), smooth=True)
