"""Taking the noise out of light, and keeping its edges.

Each round averages a pixel with four others further off, where they face the same way and are
about as bright: the à-trous filter of Dammertz and others (2010).
"""

from ...pixel import (
    Offset,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    function,
    length,
    lift,
    maximum,
    minimum,
    sample,
    vector,
)
from ...pixel.sampling import blur_weights

_ROUNDS = (((1, 0), 0.8), ((1, 1), 0.55), ((2, 1), 0.4), ((2, 3), 0.3), ((5, 1), 0.22))
"""The offset of one of the four, and the contrast at which they stop counting."""
_DARKEST, _BRIGHTEST = 0.35, 2.5
"""A pixel is held between these multiples of the light around it, which removes specks."""
_OWN = float(blur_weights(3).max()) ** 2
"""A pixel's own part in the blur around it."""


@function
def likeness(
    light: Vector, facing: Vector, other_light: Vector, other_facing: Vector, reach: Scalar
) -> Scalar:
    """How far two pixels lie on one surface in one light, from 0 to 1."""
    ones, turn = vector(1, 1, 1), facing - other_facing
    contrast = dot(light - other_light, ones) / (dot(light + other_light, ones) * reach)
    return clamp(1 - contrast * contrast) * clamp(1 - dot(turn, turn) * 4)


@function
def steadier_light(light: Vector, facing: Vector, reach: Scalar, offset: Offset) -> Vector:
    total, weights, turned = light, lift(1), vector(-offset.y, offset.x)
    for each in (offset, turned, -offset, -turned):
        other = sample(light, each)
        weight = likeness(light, facing, other, sample(facing, each), reach)
        total, weights = total + other * weight, weights + weight
    return total / weights


def steadied(light: Vector, normal: Vector) -> Vector:
    facing = normal / length(normal)
    around = maximum(blur(light, 3) - light * _OWN, 0) / (1 - _OWN)
    light = minimum(maximum(light, around * _DARKEST), around * _BRIGHTEST)
    for (x, y), reach in _ROUNDS:
        light = steadier_light(light, facing, lift(reach), vector(x, y))
    return light
