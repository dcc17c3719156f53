"""Taking the noise out of light, and keeping its edges.

Each round averages a pixel with four others further off, where they face the same way and are
about as bright: the à-trous filter of Dammertz and others (2010). It runs at half size, since no
drawing takes the finest detail from light.
"""

from ...pixel import (
    Offset,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    function,
    halved,
    length,
    lift,
    maximum,
    minimum,
    mix,
    resize,
    rgba,
    sample,
    vector,
)
from ...pixel.sampling import blur_weights

_ROUNDS = (((1, 0), 0.55), ((1, 1), 0.4), ((2, 1), 0.28), ((2, 3), 0.2))
"""The offset of one of the four, and the contrast at which they stop counting."""
_DARKEST, _BRIGHTEST = 0.35, 2.5
"""A pixel is held between these multiples of the light around it, which removes specks."""
_OWN = float(blur_weights(3).max()) ** 2 * 0.97
"""A pixel's own part in the blur around it, but for a trace that serves one alone in the sky."""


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


def steadied(light: Vector, cover: Scalar, normal: Vector, size: Vector) -> Vector:
    """`cover` is the share of the pixel that is not sky."""
    # At night the sky's full light would put a bright rim on all that stands against it.
    small = halved(rgba(light * cover, cover), size)
    around = blur(small, 3)
    others = maximum(around.rgb - small.rgb * _OWN, 0) / (around.alpha - small.alpha * _OWN)
    light = mix(others, small.rgb / small.alpha, small.alpha > 0)
    light = minimum(maximum(light, others * _DARKEST), others * _BRIGHTEST)
    facing = halved(normal, size)
    facing /= length(facing)
    for (x, y), reach in _ROUNDS:
        light = steadier_light(light, facing, lift(reach), vector(x, y))
    return resize(light, size)
