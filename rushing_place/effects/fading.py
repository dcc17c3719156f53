"""Darkness that is more than shade: a fade to black, and a set that no light reaches."""

from ..pixel import Scalar, Vector, clamp, dot, ramp, sqrt, vector
from .colour import LUMINANCE
from .half_size import HalfSize
from .passes.coverage import peak

_LEFT_IN_THE_DARK = 0.33


def outstanding(bright: Scalar) -> Scalar:
    """Raised to the fourth power, one small lit thing outweighs a black frame in a mean."""
    squared = bright * bright
    return squared * squared


def blackout(brightness: Scalar, sky: Scalar) -> Scalar:
    """1 if the render is black, from the means of its `outstanding` brightness and of its sky.

    A black backdrop does not count, with a small thing before it or with none.
    """
    on_surfaces = sqrt(sqrt(brightness / (1 - sky)))
    return (1 - ramp(0.03, 0.09, on_surfaces)) * ramp(0.1, 0.25, 1 - sky)


def unfaded(half: HalfSize, small: Vector, sky: Scalar) -> Scalar:
    """How much is left of the surfaces' own colours. The picture and the sky are at half size.

    Both kinds of darkness are judged over the whole frame, or they would lie in it as clouds.
    """
    frame, bright = half.frame, peak(small)
    light = dot(half.of(frame.light), vector(*LUMINANCE)) * (1 / frame.shade_light)
    on_set = (1 - sky) * (1 - half.subject)
    unlit = (1 - ramp(0, 0.045, light)) * on_set
    whole = half.mean(vector(outstanding(bright), unlit, on_set))
    is_dark_set = ramp(0.22, 0.7, whole.y / (whole.z + 1e-4))
    found = half.filled(vector(clamp(sqrt(sqrt(whole.x)) * 20), is_dark_set))
    black_sky = (1 - ramp(0.02, 0.06, bright)) * sky
    in_the_dark = ((1 - ramp(0.15, 0.45, light)) * on_set + black_sky) * found.y
    return found.x * (in_the_dark * (_LEFT_IN_THE_DARK - 1) + 1)
