"""Telling a starry sky from a black backdrop, in a few small frames."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .colour import TONE
from .fitting import Sample
from .frame import FURTHEST_SURFACE

_DARKEST_DAY, _FAINTEST_STAR = 0.03, 0.004  # in linear light
_FEWEST_STARS = 8


def has_stars(samples: Sequence[Sample], gamma: float) -> bool:
    """Whether most of the frames have them, painted on the world or as tiny objects."""
    return sum(_star_count(each, gamma) >= _FEWEST_STARS for each in samples) * 2 > len(samples)


def _star_count(sample: Sample, gamma: float) -> int:
    """Pixels that are far lighter than all of a ring of dark sky round them."""
    if sample.depth is None or min(sample.depth.shape) < 5:
        return 0
    light = (sample.image[..., :3] @ TONE).clip(0) ** gamma
    is_open = sample.is_solid & (sample.depth > FURTHEST_SURFACE)
    ring = np.pad(np.zeros((3, 3), bool), 1, constant_values=True)
    around = sliding_window_view(np.where(is_open, light, np.inf), ring.shape)[..., ring]
    # In a dense field, other stars lie on the ring.
    dark, middle = np.sort(around)[..., -4], light[2:-2, 2:-2]
    is_star = (dark < _DARKEST_DAY) & (middle > dark * 3 + _FAINTEST_STAR)
    return int((is_star & np.isfinite(around).all(axis=2)).sum())
