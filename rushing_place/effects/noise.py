"""Threshold tables and noise. All are whole steps, so they are the same everywhere."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..pixel import Texture

_BLUE_SIZE = 128
_SMOOTH_SIZE = 128
_CLOUDS_SIZE = 256
CLOUD_WIDTH = 24  # texels
CLOUD_DEVIATION = 1 / 7


def _bayer() -> NDArray[np.float64]:
    ranks = np.zeros((1, 1))
    while len(ranks) < 16:
        ranks = np.block([[4 * ranks, 4 * ranks + 2], [4 * ranks + 3, 4 * ranks + 1]])
    return (ranks + 0.5) / ranks.size


class _Crowding:
    """Points on a torus, and how near each texel is to them."""

    def __init__(self, size: int) -> None:
        steps = np.minimum(np.arange(size), size - np.arange(size))
        squared = steps[:, None] ** 2 + steps[None, :] ** 2
        # The faint wide term spaces the first points, which lie beyond the narrow one's reach.
        kernel = np.exp(-squared / (2 * 1.6**2)) + 0.004 * np.exp(-squared / (2 * 5.0**2))
        kernel[0, 0] = 256  # a point's own texel is never a void
        self.kernel = np.tile(np.rint(kernel * 2**20).astype(np.int32), (2, 2))
        self.energy = np.zeros((size, size), np.int32)
        self.size = size

    def _around(self, texel: int) -> NDArray[np.int32]:
        row, column = (self.size - index for index in divmod(texel, self.size))
        return self.kernel[row : row + self.size, column : column + self.size]

    def add(self, texel: int) -> int:
        self.energy += self._around(texel)
        return texel

    def fill_largest_void(self) -> int:
        return self.add(int(self.energy.argmin()))

    def thin_tightest_cluster(self) -> int:
        texel = int(self.energy.argmax())
        self.energy -= self._around(texel)
        return texel


def _blue() -> NDArray[np.float64]:
    """Ulichney's void-and-cluster method."""
    count, seeds = _BLUE_SIZE**2, _BLUE_SIZE**2 // 16
    points = _Crowding(_BLUE_SIZE)
    for texel in np.random.RandomState(1).permutation(count)[:seeds]:
        points.add(int(texel))
    for _ in range(seeds):
        points.thin_tightest_cluster()
        points.fill_largest_void()
    settled = points.energy.copy()
    order = [points.thin_tightest_cluster() for _ in range(seeds)][::-1]
    points.energy = settled
    order += [points.fill_largest_void() for _ in range(count - seeds)]
    return (np.argsort(order) + 0.5) / count


def _smooth() -> NDArray[np.float64]:
    return np.random.RandomState(2).randint(-255, 256, (_SMOOTH_SIZE, _SMOOTH_SIZE, 3)) / 255


def filtered(
    values: NDArray[np.floating], gain: Callable[[NDArray[np.floating]], NDArray[np.floating]]
) -> NDArray[np.floating]:
    """A repeating picture, with each wave multiplied by the gain for its cycles per texel."""
    rows, columns = values.shape[-2:]
    frequency = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns))
    return np.fft.irfft2(np.fft.rfft2(values) * gain(frequency), (rows, columns))


def standardised(values: NDArray[np.floating]) -> NDArray[np.floating]:
    return (values - values.mean()) / values.std()


def swells(seed: int, size: int, longest: float, shortest: float) -> NDArray[np.floating]:
    """Repeating noise with a deviation of 1, of waves between these lengths in texels."""
    white = np.random.RandomState(seed).standard_normal((size, size))

    def gain(frequency: NDArray[np.floating]) -> NDArray[np.floating]:
        return frequency * np.exp(-((frequency * shortest) ** 2)) / (frequency**2.4 + longest**-2.4)

    return standardised(filtered(white, gain))


def _clouds() -> NDArray[np.floating]:
    channels = np.dstack([swells(seed, _CLOUDS_SIZE, CLOUD_WIDTH * 2, 9) for seed in (3, 4, 5)])
    return np.rint((channels * CLOUD_DEVIATION + 0.5).clip(0, 1) * 255) / 255


BAYER = Texture("Bayer", _bayer, (16, 16))
BLUE_NOISE = Texture("Blue Noise", _blue, (_BLUE_SIZE, _BLUE_SIZE))
SMOOTH_NOISE = Texture("Smooth Noise", _smooth, (_SMOOTH_SIZE, _SMOOTH_SIZE), smooth=True)
"""Three unrelated channels from -1 to 1."""
CLOUDS = Texture("Clouds", _clouds, (_CLOUDS_SIZE, _CLOUDS_SIZE), smooth=True)
"""Three unrelated channels about mid grey, each with ragged swells."""
