"""Flattening the grain of textures, and keeping their shapes."""

from collections.abc import Sequence

from ..pixel import (
    Offset,
    Scalar,
    Vector,
    clamp,
    dot,
    function,
    halved,
    lift,
    maximum,
    mix,
    resize,
    rgba,
    rounded,
    sample,
    vector,
)
from .frame import Frame

_OFFSETS = (2, 0), (6, 2), (4, 9), (2, -2)
"""In pixels at 1080p. The last round smooths away the pattern that the widest leave."""
_WIDEST_DIFFERENCE = 0.35


@function
def with_like_neighbours(colour: Vector, strictness: Scalar, offset: Offset) -> Vector:
    """The mean of a pixel and those of four around it that are about the same colour."""
    total, weights, turned = colour, lift(1), vector(-offset.y, offset.x)
    for each in (offset, turned, -offset, -turned):
        other = sample(colour, each)
        weight = clamp(1 - dot(colour - other, colour - other) * strictness)
        total, weights = total + other * weight, weights + weight
    return total * (1 / weights)


def simplified(
    frame: Frame, colour: Vector, amount: Scalar, offsets: Sequence[tuple[float, float]] = _OFFSETS
) -> Vector:
    """Grain is flattened at half size. On an edge that is unlike the pixel, which then stays."""
    tolerance, step = amount * _WIDEST_DIFFERENCE + 1e-3, maximum(frame.pixels(lift(0.5)), 0.3)
    strictness = 1 / (tolerance * tolerance)
    small = halved(rgba(colour, strictness), frame.size)
    flat = small.rgb
    for x, y in offsets:
        flat = with_like_neighbours(flat, small.alpha, rounded(vector(x, y) * step))
    flat = resize(flat, frame.size)
    flat = mix(colour, flat, clamp(1.2 - dot(colour - flat, colour - flat) * strictness * 2.4))
    # This makes faint edges crisp again.
    return with_like_neighbours(flat, strictness, rounded(vector(4, 2) * step))
