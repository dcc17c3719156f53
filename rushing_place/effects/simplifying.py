"""Flattening the grain of textures, and keeping their shapes.

Each round averages a pixel with four others that are about the same colour.
"""

from ..pixel import Scalar, Vector, clamp, dot, function, lift, maximum, rounded, sample, vector
from .frame import Frame

_OFFSETS = (1.5, 0), (2, 2), (6, 2), (4, 9), (3, -1), (1.5, 1.5)
"""Of one of the four, in pixels at 1080p. The last rounds smooth away the pattern of the first."""
_WIDEST_DIFFERENCE = 0.35


@function
def sameness(colour: Vector, other: Vector, tolerance: Scalar) -> Scalar:
    difference = (colour - other) / tolerance
    return clamp(1 - dot(difference, difference))


def simplified(frame: Frame, colour: Vector, amount: Scalar) -> Vector:
    tolerance = amount * _WIDEST_DIFFERENCE + 1e-3
    for x, y in _OFFSETS:
        step = maximum(frame.pixels(lift(1)), 0.4)
        total, weights = colour, lift(1)
        for offset in (vector(x, y), vector(-y, x), vector(-x, -y), vector(y, -x)):
            other = sample(colour, rounded(offset * step))
            weight = sameness(colour, other, tolerance)
            total, weights = total + other * weight, weights + weight
        colour = total / weights
    return colour
