"""Strips of swatches as an artist might scan them, with known tones."""

from collections.abc import Sequence

import numpy as np

from .slide import Array

SIDE, MARGIN = 150, 30


def ruled(share: float, period: float = 12) -> Array:
    """Ink in lines that rise to the right, and cover this share of a swatch."""
    rows, columns = np.indices((SIDE, SIDE))
    across = np.abs((rows - columns * 0.5) / period % 1 - 0.5) * 2
    return ((share - across) * period / 2 + 0.5).clip(0, 1) * (share > 0)


def scanned(swatches: Sequence[Array], gap: int = 14, *, upright: bool = False) -> Array:
    """RGBA with row 0 at the bottom: blue ink on grainy buff paper, lit from one corner."""
    order = [each.T if upright else each for each in swatches]
    ink = np.pad(np.hstack([np.pad(each, ((0, 0), (0, gap))) for each in order]), MARGIN)
    ink = ink.T if upright else ink
    rows, columns = np.indices(ink.shape) / np.reshape(ink.shape, (2, 1, 1))
    light = (
        1 - 0.3 * columns**2 - 0.12 * rows + np.random.RandomState(0).normal(0, 0.012, ink.shape)
    )
    colour = (0.93, 0.84, 0.66) + ink[..., None] * np.subtract((0.1, 0.12, 0.3), (0.93, 0.84, 0.66))
    return np.dstack([colour * light[..., None], np.ones_like(ink)]).clip(0, 1)
