"""Where a drawing puts its shade: steps of light with clean edges."""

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
from .colour import LUMINANCE
from .distance import is_sky
from .frame import Frame

_USUAL_SMOOTHING = 7
_LEAST_SLOPE = 0.015
"""Light that hovers at a threshold gets a soft edge, since noise would decide a sharp one."""


def stops_of_shade(frame: Frame) -> Scalar:
    """How far the light is under the look's threshold. In the light, it is negative."""
    stops = -log2(maximum(dot(frame.light, vector(*LUMINANCE)) / frame.shade_light, 1e-4))
    return mix(stops, -1, is_sky(frame))


@function
def cleanly_positive(value: Scalar, radius: Scalar) -> Scalar:
    """How much of the pixel lies where a value is above 0, with an edge one pixel wide.

    Blurring a step and cutting it again rounds off its noise.
    """
    level = blur(clamp(value + 0.5), radius)
    # A value that hovers at 0 over a broad area needs a broader blur, of that area alone.
    doubt = clamp(1 - abs(level - 0.5) * 4)
    broad = blur(vector(level * doubt, doubt), radius * 4)
    level = mix(level, broad.x / broad.y, ramp(0.35, 0.75, broad.y) * clamp(doubt * 3))
    slope = length(vector(*(sample(level, axis) - level for axis in (vector(1, 0), vector(0, 1)))))
    return clamp((level - 0.5) / maximum(slope * 1.6, _LEAST_SLOPE) + 0.5)


def clean_step(frame: Frame, value: Scalar, smoothing: Scalar) -> Scalar:
    """The same, rounding off shapes smaller than `smoothing` pixels at 1080p."""
    return cleanly_positive(value, maximum(frame.pixels(smoothing), 1.5))


def shade(frame: Frame) -> Scalar:
    """How much of the pixel is in shade."""
    return clean_step(frame, stops_of_shade(frame), lift(_USUAL_SMOOTHING))
