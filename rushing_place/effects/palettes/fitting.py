"""Choosing the colours that suit a shot, by k-means in Oklab."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...errors import UserError
from ..fitting import Floats, Sample
from ..srgb import linear_light
from .mixing import GLARE, TO_CONES, TO_OKLAB

_BINS = 32  # in each channel
_HUE_SAY = np.array([1, 1.6, 1.6])
"""Dither mixes a missing tone from two others, but cannot make a hue that is missing."""
_ROUNDS = 24


def in_oklab(colours: Floats) -> Floats:
    """What `mixing.oklab` does, for an array of displayed colours."""
    light = linear_light(colours)
    return np.cbrt((light + GLARE) @ np.transpose(TO_CONES)) @ np.transpose(TO_OKLAB)


def fitted_colours(samples: Sequence[Sample], count: int) -> list[str]:
    """Up to `count` colours as "#rrggbb", from dark to light. It uses no chance."""
    pixels = np.concatenate([np.empty((0, 3)), *(each.colours for each in samples)]).clip(0, 1)
    _, bins = np.unique(np.rint(pixels * (_BINS - 1)) @ [_BINS**2, _BINS, 1], return_inverse=True)
    areas = np.bincount(bins)
    if len(areas) < 2:
        raise UserError("The shot is black, empty or all one colour, so no palette was fitted.")
    colours = _means(pixels, bins, np.ones(len(bins)))
    # A small red scarf must count for something beside a large grey road.
    places, weights = in_oklab(colours) * _HUE_SAY, np.sqrt(areas)

    nearest = np.zeros(len(places), int)
    for _ in range(min(count, len(places)) - 1):
        nearest = _settled(places, weights, _split(places, weights, nearest))
    # A mean is paler than the extremes, and dither cannot reach past it. So lean outward.
    outward = ((places - np.average(places, axis=0, weights=weights)) ** 2).sum(axis=1)
    found = _means(colours, nearest, areas * (outward + np.average(outward, weights=weights)))
    ordered = np.rint(found[np.argsort(in_oklab(found)[:, 0])] * 255).astype(np.uint8)
    return list(dict.fromkeys("#" + colour.tobytes().hex() for colour in ordered))


def _means(values: Floats, groups: NDArray[np.int_], weights: Floats) -> Floats:
    sums = np.stack([np.bincount(groups, weights * channel) for channel in values.T], axis=1)
    return sums / np.bincount(groups, weights)[:, None]


def _split(places: Floats, weights: Floats, groups: NDArray[np.int_]) -> NDArray[np.int_]:
    """The group with the most error is cut in two, across its widest spread."""
    offsets = places - _means(places, groups, weights)[groups]
    inside = groups == np.bincount(groups, weights * (offsets**2).sum(axis=1)).argmax()
    widest = np.linalg.eigh(offsets.T * (weights * inside) @ offsets)[1][:, -1]
    return np.where(inside & (offsets @ widest > 0), groups.max() + 1, groups)


def _settled(places: Floats, weights: Floats, groups: NDArray[np.int_]) -> NDArray[np.int_]:
    for _ in range(_ROUNDS):
        middles = _means(places, groups, weights)
        nearest = ((middles**2).sum(axis=1) - 2 * places @ middles.T).argmin(axis=1)
        groups = np.unique(nearest, return_inverse=True)[1]  # which drops any that is empty
    return groups
