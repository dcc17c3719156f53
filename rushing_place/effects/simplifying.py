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
    minimum,
    mix,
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


def flattened(
    frame: Frame, small: Vector, amount: Scalar, offsets: Sequence[tuple[float, float]] = _OFFSETS
) -> Vector:
    """A picture at half size, without its grain."""
    for offset in offsets:
        small = with_like_neighbours(small, _strictness(amount), _halved_offset(frame, *offset))
    return small


def but_for_edges(colour: Vector, flat: Vector, amount: Scalar) -> Vector:
    """The flattened picture, once stretched. On an edge that is unlike the pixel, which stays."""
    unlikeness = dot(colour - flat, colour - flat) * _strictness(amount)
    return mix(colour, flat, clamp(1.2 - unlikeness * 2.4))


def with_firm_darks(simple: Vector, colour: Vector, flat: Vector, amount: Scalar) -> Vector:
    """What is dark and too thin for the flattened picture, like a lash or a mouth, is darkened."""
    return maximum(simple + minimum(colour - flat, 0) * amount, 0)


def crisper(frame: Frame, soft: Vector, amount: Scalar) -> Vector:
    """One more round at full size makes faint edges crisp again."""
    return with_like_neighbours(soft, _strictness(amount), _halved_offset(frame, 4, 2))


def _strictness(amount: Scalar) -> Scalar:
    tolerance = amount * _WIDEST_DIFFERENCE + 1e-3
    return 1 / (tolerance * tolerance)


def _halved_offset(frame: Frame, x: float, y: float) -> Vector:
    return rounded(vector(x, y) * maximum(frame.pixels(lift(0.5)), 0.3))
