"""Measures of how well marks hold. Pictures are 1 on paper, with row 0 at the bottom."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def local_mean(values: Array, size: int = 21) -> Array:
    padded = np.pad(values.astype(np.float64), size // 2, mode="reflect")
    sums = np.pad(padded.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    boxed = sums[size:, size:] - sums[:-size, size:] - sums[size:, :-size] + sums[:-size, :-size]
    return boxed / size**2


def warped(earlier: Array, motion: Array) -> Array:
    """The earlier frame read bilinearly where each pixel came from. NaN if that was off frame."""
    height, width = earlier.shape[:2]
    x, y = np.arange(width) + motion[..., 0], np.arange(height)[:, None] + motion[..., 1]
    inside = (x >= 0) & (x < width - 1) & (y >= 0) & (y < height - 1)
    left, below = (np.where(inside, axis, 0).astype(int) for axis in (x, y))
    result = 0
    for column, column_weight in ((left, 1 - (x - left)), (left + 1, x - left)):
        for row, row_weight in ((below, 1 - (y - below)), (below + 1, y - below)):
            result = result + earlier[row, column] * column_weight * row_weight
    return np.where(inside, result, np.nan)


def slide(earlier: Array, later: Array, motion: Array, visible: Array) -> float:
    """0 for marks glued to the surface, and 1 for marks unrelated to it."""
    expected, later = warped(earlier, motion), later > 0.5
    kept = visible & (np.abs(expected - 0.5) >= 0.4)
    was_paper, tone = expected[kept] > 0.5, local_mean(later)[kept]
    by_chance = np.where(was_paper, 1 - tone, tone).sum()
    return float((was_paper != later[kept]).sum() / by_chance)


def tone_error(paper: Array, tone: Array, region: Array) -> float:
    """In points: the worst gap between paper's share and tone, over tenths of the tonal range."""
    tenths = (local_mean(tone, 5) * 10).astype(int)
    groups = [region & (tenths == tenth) for tenth in range(11)]
    large = [group for group in groups if group.sum() > region.sum() / 50]
    return max(abs(float(paper[group].mean() - tone[group].mean())) for group in large) * 100


def mark_spacing(paper: Array, region: Array, tile: int = 32) -> float:
    """In pixels: the median over tiles of the wavelength that halves each one's spectral power.

    For a grid of dots or a set of lines that is close to their period.
    """
    radius = np.hypot(*np.meshgrid(*[np.fft.fftfreq(tile)] * 2)).ravel()
    order = np.argsort(radius)
    window = np.outer(*[np.hanning(tile)] * 2)
    found = []
    for row in range(0, paper.shape[0] - tile + 1, tile):
        for column in range(0, paper.shape[1] - tile + 1, tile):
            here = np.s_[row : row + tile, column : column + tile]
            if region[here].all() and 0.05 < paper[here].mean() < 0.95:
                wave = (paper[here] - paper[here].mean()) * window
                power = (np.abs(np.fft.fft2(wave)).ravel()[order] ** 2).cumsum()
                found.append(1 / radius[order][np.searchsorted(power, power[-1] / 2)])
    return float(np.median(found))
