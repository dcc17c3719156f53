"""Where a drawing puts its shade: steps of light with clean edges."""

from ..pixel import (
    AXES,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    function,
    halved_blur,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    sample,
    sqrt,
    switch,
    unhalved,
    vector,
)
from ..pixel.sampling import small_blur
from ..pixel.values import N
from .colour import LUMINANCE
from .distance import is_sky
from .frame import Frame
from .half_size import HalfSize
from .passes.coverage import peak
from .passes.inputs import CATCHER_DEPTH
from .quick_maths import near_log2

_USUAL_SMOOTHING = 7
_FAR = 2.5  # from an edge, in its widths
_LEAST_SLOPE = 0.015
"""Light that hovers at a threshold gets a soft edge, since noise would decide a sharp one."""


def stops_of_shade(frame: Frame) -> Scalar:
    """How far the light is under the look's threshold. In the light, it is negative."""
    stops = -near_log2(maximum(dot(frame.light, vector(*LUMINANCE)) / frame.shade_light, 1e-4))
    is_catcher = abs(frame.depth - CATCHER_DEPTH) < CATCHER_DEPTH * 1e-4
    return mix(stops, -1, is_sky(frame) - is_catcher)


def hovering(level: Scalar) -> Vector:
    """A value that hovers at 0 over a broad area needs a broader blur, of that area alone."""
    return vector(level * _doubt(level), _doubt(level))


def _doubt(level: N) -> N:
    return clamp(minimum(level, 1 - level) * 4 - 1)


@function
def settled(level: Scalar, broad: Vector) -> Scalar:
    """A blurred step, and where it hovers the broader blur."""
    return mix(level, broad.x / broad.y, ramp(0.35, 0.75, broad.y) * clamp(_doubt(level) * 3))


@function
def steepest(levels: Vector) -> Scalar:
    """Of three blurred steps at half size, the most that any changes over a pixel of the frame."""
    across, upward = (sample(levels, axis) - levels for axis in AXES)
    return sqrt(peak(across * across + upward * upward)) * 0.5


def cut(level: N, slope: Scalar) -> N:
    """A blurred step with an edge one pixel wide again."""
    return clamp(_past_middle(level, slope) + 0.5)


@function
def distance_inside(level: Scalar) -> Scalar:
    """A blurred step and its slope in one channel. Stretch it, add a half and clamp it."""
    across, upward = (sample(level, axis) - sample(level, -axis) for axis in AXES)
    past = _past_middle(level, sqrt(across * across + upward * upward) * 0.25)
    return minimum(maximum(past, -_FAR), _FAR)


def _past_middle(level: N, slope: Scalar) -> N:
    return (level - 0.5) * (1 / maximum(slope * 1.6, _LEAST_SLOPE))


def shade_radius(frame: Frame, smoothing: Scalar | float = _USUAL_SMOOTHING) -> Scalar:
    """Shapes smaller than `smoothing` pixels at 1080p are rounded off."""
    return maximum(frame.pixels(lift(smoothing)), 1.5)


@function
def cleanly_positive(value: Scalar, radius: Scalar, size: Vector) -> Scalar:
    """How much of the pixel lies where a value is above 0.

    Blurring a step and cutting it again rounds off its noise. All but the cut is at half size.
    """
    level = halved_blur(clamp(value + 0.5), radius, size)
    level = settled(level, blur(hovering(level), radius * 2))
    found = unhalved(vector(level, steepest(vector(level, 0))), size)
    return cut(found.x, found.y)


def clean_steps(
    half: HalfSize, small: Vector, radius: Scalar, has_third: Scalar, softness: Scalar
) -> Vector:
    """The same for two steps at half size, and for a third if that parameter is not 0.

    With `softness`, slow changes of light stay gradients, and only cast shadows have an edge.
    """
    levels = small_blur(small, radius)
    first, second, third = map(hovering, (levels.x, levels.y, levels.z))
    both = blur(rgba(vector(first.x, first.y, second.x), second.y), radius * 2)
    levels = vector(
        settled(levels.x, both.rgb),
        settled(levels.y, vector(both.rgb.z, both.alpha)),
        switch(has_third, lift(0), settled(levels.z, blur(third, radius * 2))),
    )
    found = half.stretched(rgba(levels, maximum(steepest(levels), softness * (1.3 / radius))))
    return cut(found.rgb, found.alpha)


def shade(frame: Frame) -> Scalar:
    """How much of the pixel is in shade."""
    return cleanly_positive(stops_of_shade(frame), shade_radius(frame), frame.size)
