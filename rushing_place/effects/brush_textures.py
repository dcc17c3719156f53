"""The built-in textures of the painterly look.

Red and green say where a texel takes its colour from, across and up the texture, with mid grey for
its own place. Blue is the height of the paint.
"""

import numpy as np
from numpy.typing import NDArray

from ..pixel import Texture

STROKES_ACROSS = 32
"""A texture is this many strokes wide."""

REACH = 1.5
"""Full red or green fetches colour from this many strokes' widths away."""

_SIZE = 512
_WIDTH = _SIZE // STROKES_ACROSS


def _strokes() -> NDArray[np.float64]:
    """Overlapping dabs. Each takes its colour from its own middle, dragged out by its bristles."""
    random = np.random.RandomState(5)
    canvas = np.full((_SIZE, _SIZE, 3), 0.5)
    reach = _WIDTH * 5 // 2
    y, x = np.indices((2 * reach, 2 * reach)) - reach
    cells = np.indices((STROKES_ACROSS, STROKES_ACROSS)).reshape(2, -1).T * _WIDTH
    for row, column in random.permutation(cells) + random.randint(0, _WIDTH, cells.shape):
        angle, bend, height = random.uniform((-0.45, -0.12, 0.12), (0.45, 0.12, 0.88))
        half_length, half_width = random.uniform((1.1, 0.4), (2.1, 0.68))
        along = (x * np.cos(angle) + y * np.sin(angle)) / _WIDTH
        across = (y * np.cos(angle) - x * np.sin(angle)) / _WIDTH - bend * along**2
        hairs = random.uniform(-1, 1, (2, 9))
        drag, ridge = (np.interp(across, np.linspace(-0.7, 0.7, 9), each) for each in hairs)
        # The brush lands round and full, and lifts off thin and ragged.
        progress = along / (half_length * np.where(along > 0, 1 + drag * 0.25, 1))
        inside = progress**4 + (across / (half_width * (1 - progress.clip(0, 1) * 0.3))) ** 2 < 1
        pull_along, pull_across = -along * 0.6 + drag * 0.25, -across * 0.85
        pull_x = pull_along * np.cos(angle) - pull_across * np.sin(angle)
        pull_y = pull_along * np.sin(angle) + pull_across * np.cos(angle)
        relief = height + ridge * 0.13 + across * 0.1
        dab = np.dstack([0.5 + pull_x / (2 * REACH), 0.5 + pull_y / (2 * REACH), relief])
        canvas[(y[inside] + row) % _SIZE, (x[inside] + column) % _SIZE] = dab[inside]
    return np.rint(canvas.clip(0, 1) * 255) / 255


def _swells() -> NDArray[np.float64]:
    """Smooth noise with one swell in the width of a stroke."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(256, 1 / 256)] * 2)) / STROKES_ACROSS
    white = np.random.RandomState(6).standard_normal((3, 256, 256))
    smooth = np.fft.ifft2(np.fft.fft2(white) * frequency * np.exp(-(frequency**2) * 1.5)).real
    return np.rint((0.5 + np.moveaxis(smooth, 0, 2) / smooth.std() / 6).clip(0, 1) * 255) / 255


STROKES = Texture("Brush Strokes", _strokes, (_SIZE, _SIZE), smooth=True)
SWELLS = Texture("Swells", _swells, (256, 256), smooth=True)
