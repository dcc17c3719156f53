"""How a drawing takes the sky: as paper, as the night, or as far-off scenery."""

from ..pixel import Scalar, Vector, minimum, ramp, sqrt, vector
from .half_size import HalfSize

_DAYLIGHT = 0.55
"""Lighter tones count as this one, so that clouds and the moon leave a sky even."""


def sky_tones(half: HalfSize, tone: Scalar) -> Vector:
    """What `as_scenery` needs the mean of. The last part is 1 in the open sky."""
    tone = minimum(tone, _DAYLIGHT)
    return vector(tone, tone * tone, 1) * (half.sky > 0.99)


def as_scenery(mean: Vector) -> Scalar:
    """1 if the sky is a picture of things, as most HDRIs are, and 0 if it is even.

    Judged pixel by pixel, the darks of such a picture would be blots of night.
    """
    usual = mean.x / mean.z
    return ramp(0.06, 0.11, sqrt(mean.y / mean.z - usual * usual))


def blueness(colour: Vector) -> Scalar:
    """1 for a displayed colour that is blue or violet. Such a sky, if it is dim, is the night."""
    return ramp(0.05, 0.12, colour.z - minimum(colour.x, colour.y))
