"""Where a drawing puts its shade: steps of light with clean edges."""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    blur,
    clamp,
    dot,
    function,
    length,
    lift,
    log2,
    maximum,
    mix,
    ramp,
    sample,
    vector,
)
from .distance import is_sky
from .frame import Frame

_LUMINANCE = vector(0.2126, 0.7152, 0.0722)
_USUAL_SMOOTHING = 7
_LEAST_SLOPE = 0.04
"""Light that hovers at a threshold gets a soft edge, since noise would decide a sharp one."""


class Step(NamedTuple):
    cover: Scalar
    """How much of the pixel lies beyond the step."""
    level: Scalar
    """The smoothed field that passes a half at its edge."""


def stops_of_shade(frame: Frame) -> Scalar:
    """How far the light is under the look's threshold. In the light, it is negative."""
    stops = -log2(maximum(dot(frame.light, _LUMINANCE) / frame.shade_light, 1e-4))
    return mix(stops, -1, is_sky(frame))


@function
def sharpened(level: Scalar, right: Scalar, above: Scalar) -> Scalar:
    """Where a smooth field is over a half, with an edge one pixel wide."""
    slope = length(vector(right - level, above - level))
    return clamp((level - 0.5) / maximum(slope * 1.3, _LEAST_SLOPE) + 0.5)


def clean_step(frame: Frame, beyond: Scalar, smoothing: Scalar) -> Step:
    """Where `beyond` is positive. Blurring a step and cutting it again rounds off its noise."""
    radius = maximum(frame.pixels(smoothing), 1.5)
    level = blur(clamp(beyond + 0.5), radius)
    # Light that hovers at the threshold over a broad area needs a broader blur, of that area alone.
    doubt = clamp(1 - abs(level - 0.5) * 4)
    broad = blur(vector(level * doubt, doubt), radius * 5)
    level = mix(level, broad.x / broad.y, ramp(0.35, 0.75, broad.y) * clamp(doubt * 3))
    return Step(sharpened(level, sample(level, vector(1, 0)), sample(level, vector(0, 1))), level)


def shade(frame: Frame) -> Step:
    return clean_step(frame, stops_of_shade(frame), lift(_USUAL_SMOOTHING))
