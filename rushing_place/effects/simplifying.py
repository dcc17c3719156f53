"""Flattening the grain of textures, and keeping their shapes."""

from collections.abc import Sequence

from ..pixel import (
    Offset,
    Scalar,
    Vector,
    clamp,
    dot,
    function,
    lift,
    maximum,
    rounded,
    sample,
    vector,
)
from .frame import Frame

_OFFSETS = (1.5, 0), (2, 2), (6, 2), (4, 9), (3, -1), (1.5, 1.5)
"""In pixels at 1080p. The last rounds smooth away the pattern that the widest leave."""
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
    tolerance, step = amount * _WIDEST_DIFFERENCE + 1e-3, maximum(frame.pixels(lift(1)), 0.4)
    for x, y in offsets:
        offset = rounded(vector(x, y) * step)
        colour = with_like_neighbours(colour, 1 / (tolerance * tolerance), offset)
    return colour
