"""Telling a starry sky from a black backdrop, in a few small frames."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .colour import TONE
from .fitting import Floats, Sample

_LIGHTEST_NIGHT, _FAINTEST_STAR = 0.03, 0.004  # in linear light
_CONTRAST = 3
_FEWEST_STARS, _LEAST_SPREAD = 8, 0.7
_ROWS, _COLUMNS = 3, 5


def has_stars(samples: Sequence[Sample], gamma: float) -> bool:
    """Whether most of the frames have them, painted on the world or as tiny objects."""
    return sum(_is_starry(each, gamma) for each in samples) * 2 > len(samples)


def _is_starry(sample: Sample, gamma: float) -> bool:
    """Fur and twigs make specks too, but only near their owner. Stars are all over the sky."""
    if sample.depth is None or min(sample.depth.shape) < 5:
        return False
    is_sky = sample.is_sky
    is_speck = _specks((sample.image[..., :3] @ TONE).clip(0) ** gamma, is_sky)
    cells = zip(_cells(is_sky), _cells(is_speck), strict=True)
    counts = np.array([specks.sum() for sky, specks in cells if sky.mean() > 0.6])
    return bool(counts.sum() >= _FEWEST_STARS and (counts > 0).mean() >= _LEAST_SPREAD)


def _specks(light: Floats, is_sky: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Pixels that are far lighter than a ring of dark sky round them."""
    ring = np.pad(np.zeros((3, 3), bool), 1, constant_values=True)
    around = sliding_window_view(np.where(is_sky, light, np.inf), ring.shape)[..., ring]
    # In a dense field, other stars lie on the ring.
    sky = np.quantile(around.clip(max=1), 0.8, axis=2)
    stands_out = light[2:-2, 2:-2] > sky * _CONTRAST + _FAINTEST_STAR
    return np.pad(stands_out & (sky < _LIGHTEST_NIGHT) & np.isfinite(around).all(axis=2), 2)


def _cells(picture: NDArray[np.bool_]) -> list[NDArray[np.bool_]]:
    rows = np.array_split(picture, _ROWS)
    return [cell for row in rows for cell in np.array_split(row, _COLUMNS, axis=1)]
