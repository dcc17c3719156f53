"""Where a drawing puts its shade: steps of light with clean edges."""

from ..pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    function,
    halved_blur,
    lift,
    log2,
    maximum,
    medium_blur,
    mix,
    ramp,
    resize,
    sample,
    sqrt,
    vector,
)
from .colour import LUMINANCE
from .distance import is_sky
from .frame import Frame

_USUAL_SMOOTHING, _FINE_SMOOTHING = 7, 4
_LEAST_SLOPE = 0.015
"""Light that hovers at a threshold gets a soft edge, since noise would decide a sharp one."""


def stops_of_shade(frame: Frame) -> Scalar:
    """How far the light is under the look's threshold. In the light, it is negative."""
    stops = -log2(maximum(dot(frame.light, vector(*LUMINANCE)) / frame.shade_light, 1e-4))
    return mix(stops, -1, is_sky(frame))


def _settled(level: Scalar, broad: Vector) -> Vector:
    """The level, and how much it changes over a pixel."""
    level = mix(level, broad.x / broad.y, ramp(0.35, 0.75, broad.y) * clamp(_doubt(level) * 3))
    across, upward = (sample(level, axis) - level for axis in (vector(1, 0), vector(0, 1)))
    return vector(level, sqrt(across * across + upward * upward))


def _doubt(level: Scalar) -> Scalar:
    return clamp(1 - abs(level - 0.5) * 4)


def _hovering(level: Scalar) -> Vector:
    """A value that hovers at 0 over a broad area needs a broader blur, of that area alone."""
    return vector(level * _doubt(level), _doubt(level))


def _cut(level: Scalar, slope: Scalar) -> Scalar:
    return clamp((level - 0.5) / maximum(slope * 1.6, _LEAST_SLOPE) + 0.5)


@function
def cleanly_positive(value: Scalar, radius: Scalar, size: Vector) -> Scalar:
    """How much of the pixel lies where a value is above 0, with an edge one pixel wide.

    Blurring a step and cutting it again rounds off its noise. All but the cut is at half size.
    """
    level = halved_blur(clamp(value + 0.5), radius, size)
    found = resize(_settled(level, blur(_hovering(level), radius * 2)), size)
    return _cut(found.x, found.y * 0.5)


@function
def finely_positive(value: Scalar, radius: Scalar, size: Vector) -> Scalar:
    """The same at full size, which keeps shapes as thin as lashes."""
    level = blur(clamp(value + 0.5), radius)
    found = _settled(level, medium_blur(_hovering(level), radius * 4, size))
    return _cut(found.x, found.y)


def clean_step(frame: Frame, value: Scalar, smoothing: Scalar) -> Scalar:
    """Shapes smaller than `smoothing` pixels at 1080p are rounded off."""
    return cleanly_positive(value, maximum(frame.pixels(smoothing), 1.5), frame.size)


def fine_step(frame: Frame, value: Scalar) -> Scalar:
    return finely_positive(value, maximum(frame.pixels(lift(_FINE_SMOOTHING)), 1.5), frame.size)


def shade(frame: Frame) -> Scalar:
    """How much of the pixel is in shade."""
    return clean_step(frame, stops_of_shade(frame), lift(_USUAL_SMOOTHING))
