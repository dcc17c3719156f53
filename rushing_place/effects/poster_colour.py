"""Gradients that are painted into textures, as a few flat colours."""

from ..pixel import (
    AXES,
    Offset,
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    floor,
    function,
    length,
    lift,
    maximum,
    minimum,
    rgba,
    rounded,
    sample,
    vector,
)
from .colour import tone_of
from .frame import Frame

ROUNDS = (3, 1), (3, -6), (2, -2)
"""Of flattening beforehand, which need only take out the grain."""
_WIDEST_GRADIENT = 0.14
"""Colours further apart than this belong to two things."""
_PALEST = 0.8
"""Lighter colours are left alone, or a face would be blotched."""


@function
def gradients_around(colour: Vector, offset: Offset) -> Rgba:
    """The sums for a least-squares fit of colour to tone, among like neighbours."""
    total, squares, turned = vector(0, 0), lift(0), vector(-offset.y, offset.x)
    for each in (offset, turned, -offset, -turned):
        change = sample(colour, each) - colour
        tone, size = tone_of(change), dot(change, change)
        weight = clamp(1 - size * _WIDEST_GRADIENT**-2)
        total += change * (tone * weight)
        # A change of hue with little change of tone would give a wild slope.
        squares += maximum(tone * tone, size * 0.2) * weight
    return rgba(total, squares)


def gradient_of(frame: Frame, small: Vector) -> Rgba:
    """How colour changes with tone, and in alpha how much tone changes over a pixel of the frame.

    The first is 0 on a flat colour, which therefore stays as it is.
    """
    offset = rounded(vector(4, 2) * maximum(frame.pixels(lift(0.5)), 0.3))
    sums = blur(gradients_around(small, offset), maximum(frame.pixels(lift(3)), 2))
    tone = tone_of(small)
    slope = length(vector(*(sample(tone, axis) - tone for axis in AXES))) * 0.5
    return rgba(sums.rgb * (1 / (sums.alpha + 3e-5)), slope)


@function
def in_flat_steps(colour: Vector, gradient: Rgba, step: Scalar) -> Vector:
    """Moved along its own gradient to the nearest step of tone. Steps meet in a smooth edge."""
    per_step = 1 / step
    level, slope = minimum(tone_of(colour) - _PALEST, 0) * per_step, gradient.alpha * per_step
    below = floor(level)
    stepped = below + clamp((level - below - 0.5) / maximum(slope * 1.5, 0.04) + 0.5)
    # An edge is a step already.
    return colour + gradient.rgb * ((stepped - level) * step * clamp(1.5 - slope * 4))
