"""How well a subject stands out, and how straight and even a line is. Blender has no SciPy."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .slide import Array

Mask = NDArray[np.bool_]


def contour(grey: Array, subject: Mask) -> float:
    """The share of the subject's silhouette that stands out from the clutter around it, at 720p."""
    weights = np.exp(-(np.arange(-6, 7) ** 2) / (2 * 1.5**2))
    for axis in (0, 1):
        grey = _windows(grey, 13, axis) @ (weights / weights.sum())
    high, low = (_windows(_windows(g, 9, 0).max(-1), 9, 1).max(-1) for g in (grey, -grey))
    ranges = high + low
    clutter = np.median(ranges[_grown(subject, 40) & ~_grown(subject, 7)])
    return float((ranges[subject & _grown(~subject, 1)] > max(0.25, 2 * clutter)).mean())


def straightness(ink: Array) -> float:
    """Of one nearly level line: how far its middle strays from the best straight one, in pixels."""
    middles = np.arange(len(ink)) @ ink / ink.sum(axis=0)
    columns = np.arange(len(middles))
    return float(np.std(middles - np.polyval(np.polyfit(columns, middles, 1), columns)))


def unevenness(ink: Array) -> float:
    """Of the same line: the range of the ink in its columns, over their mean."""
    columns = ink.sum(axis=0)
    return float(np.ptp(columns) / columns.mean())


def _windows(picture: Array, size: int, axis: int) -> Array:
    margins = [(size // 2,) * 2 if each == axis else (0, 0) for each in (0, 1)]
    return sliding_window_view(np.pad(picture, margins, mode="edge"), size, axis)


def _grown(mask: Mask, radius: int) -> Mask:
    """By a disc, which is a row of runs of different lengths."""
    height, grown = len(mask), np.zeros_like(mask)
    padded = np.pad(mask, ((radius, radius), (0, 0)))
    for row in range(-radius, radius + 1):
        run = 2 * int((radius**2 - row**2) ** 0.5) + 1
        grown |= _windows(padded[radius + row :][:height], run, 1).any(-1)
    return grown
