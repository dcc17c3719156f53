"""The colours of a picture of swatches, in reading order."""

import numpy as np
from numpy.typing import NDArray

from ...errors import UserError
from ..parameters import Texels

_NOISE = 6
"""Compression leaves a flat colour within this many levels."""
_SMALLEST_SWATCH = 0.002  # of the picture
_LONGEST_SIDE = 512


def swatch_colours(picture: Texels) -> list[str | None]:
    """From RGBA with row 0 at the bottom. Blends along the edges of swatches are left out."""
    if not picture.size:
        raise UserError("it is damaged, or not an image")
    rows, columns = (-(-side // _LONGEST_SIDE) for side in picture.shape[:2])
    shown = np.nan_to_num(picture[::-rows, ::columns]).clip(0, 1)
    levels, is_solid = np.rint(shown[..., :3] * 255).astype(int), shown[..., 3] > 0.5
    colours, firsts, counts = _distinct(levels[is_solid])
    # A clean strip has each of its colours about equally, however many there are.
    is_clean = len(colours) <= 256 and counts.max(initial=0) <= counts.min(initial=levels.size) * 4
    # In a tiny picture, each pixel is a swatch.
    is_tiny = min(is_solid.shape) < 4 or max(is_solid.shape) <= 16
    if not (is_clean or is_tiny):
        colours, firsts = _flat_colours(levels, is_solid)
    return ["#" + bytes(colours[index].tolist()).hex() for index in np.argsort(firsts)]


def _distinct(levels: NDArray[np.int_]) -> tuple[NDArray[np.int_], ...]:
    """Each colour, where it first comes, and how often."""
    _, firsts, counts = np.unique(levels @ [65536, 256, 1], return_index=True, return_counts=True)
    return levels[firsts], firsts, counts


def _flat_colours(
    levels: NDArray[np.int_], is_solid: NDArray[np.bool_]
) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The commonest colour of each flat area, and where that area begins."""
    is_flat = is_solid.copy()
    for axis in (0, 1):
        for step in (-1, 1):
            is_flat &= abs(levels - np.roll(levels, step, axis)).max(axis=2) <= 1
    colours, firsts, counts = _distinct(levels[is_flat])
    found, starts, covered = [], [], 0
    while counts.size and counts.max() >= is_solid.sum() * _SMALLEST_SWATCH:
        commonest = counts.argmax()
        is_alike = abs(colours - colours[commonest]).max(axis=1) <= _NOISE
        found.append(colours[commonest])
        starts.append(firsts[is_alike].min())
        covered += counts[is_alike].sum()
        counts = counts * ~is_alike
    if covered < is_solid.sum() * 0.4:
        raise UserError("it has no flat swatches. To take colours from a picture, fit the palette")
    return np.array(found), np.array(starts)
