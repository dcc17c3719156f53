"""How a drawing takes the sky: as paper, as the night, or as far-off scenery."""

from typing import NamedTuple

from ..pixel import Scalar, Vector, lift, minimum, ramp, sqrt, vector
from .half_size import HalfSize

_DAYLIGHT = 0.55
"""Lighter tones count as this one, so that clouds and the moon leave a sky even."""
_LEAVES = 16
"""Smaller shapes, in pixels at 1080p, merge into one mass."""


class Scenery(NamedTuple):
    """Both at half size."""

    share: Scalar
    """1 if the sky is a picture of things, as most HDRIs are, and 0 if it is even."""
    masses: Scalar
    """Where those things are dark."""


def scenery_of(half: HalfSize, tone: Scalar) -> Scenery:
    """It is judged over the whole sky. Pixel by pixel, its darks would be blots of night."""
    is_open, tone = half.sky > 0.99, minimum(tone, _DAYLIGHT)
    sums = vector(tone, tone * tone, 1) * is_open
    whole, around = half.mean(sums), half.wide_blur(sums, half.frame.pixels(lift(_LEAVES)))
    usual = whole.x / whole.z
    share = ramp(0.06, 0.11, sqrt(whole.y / whole.z - usual * usual))
    return Scenery(share, (1 - ramp(0.3, 0.5, around.x / around.z)) * (around.z > 1e-3) * share)


def blueness(colour: Vector) -> Scalar:
    """1 for a displayed colour that is blue or violet. Such a sky, if it is dim, is the night."""
    return ramp(0.05, 0.12, colour.z - minimum(colour.x, colour.y))
