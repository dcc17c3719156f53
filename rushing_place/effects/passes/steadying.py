"""Taking the noise out of light, and keeping its edges.

Each round averages a pixel with four others further off, where they face the same way and are
about as bright: the à-trous filter of Dammertz and others (2010). It runs at half size, since no
drawing takes the finest detail from light.
"""

from ...pixel import (
    Offset,
    Rgba,
    Scalar,
    Vector,
    blur,
    dot,
    floor,
    fract,
    function,
    halved,
    length,
    lift,
    maximum,
    minimum,
    mix,
    rgba,
    sample,
    unhalved,
    vector,
)
from ...pixel.sampling import blur_weights

_ROUNDS = (((1, 0), 0.55), ((1, 1), 0.4), ((2, 1), 0.28), ((2, 3), 0.2))
"""The offset of one of the four, and the contrast at which they stop counting."""
_DARKEST, _BRIGHTEST = 0.35, 2.5
"""A pixel is held between these multiples of the light around it, which removes specks."""
_OWN = float(blur_weights(3).max()) ** 2 * 0.97
"""A pixel's own part in the blur around it, but for a trace that serves one alone in the sky."""


def _packed(facing: Vector) -> Scalar:
    """Eight bits for each part, so that one read brings it with the light."""
    return dot(floor(facing * 127 + 128), vector(2**-8, 2**-16, 2**-24))


def _unpacked(facing: Scalar) -> Vector:
    """At half its length, and off centre."""
    return fract(vector(1, 2**8, 2**16) * facing)


@function
def likeness(here: Rgba, there: Rgba, reach: Scalar) -> Scalar:
    """How far two pixels lie on one surface in one light, from 0 to 1."""
    ones, turn = vector(1, 1, 1), _unpacked(here.alpha) - _unpacked(there.alpha)
    own, other = dot(here.rgb, ones), dot(there.rgb, ones)
    contrast = (own - other) / ((own + other) * reach)
    return maximum(1 - contrast * contrast, 0) * maximum(dot(turn, turn) * -16 + 1, 0)


@function
def steadier_light(light: Vector, facing: Scalar, reach: Scalar, offset: Offset) -> Vector:
    here, total, weights = rgba(light, facing), light, lift(1)
    for each in (offset, vector(-offset.y, offset.x)):
        ahead = sample(here, each)
        weight = likeness(here, ahead, reach)
        behind = sample(rgba(light * weight, weight), -each)  # That pixel has weighed this one.
        total, weights = ahead.rgb * weight + total + behind.rgb, weights + weight + behind.alpha
    return total * (1 / weights)


def steadied(light: Vector, cover: Scalar, normal: Vector, size: Vector) -> Vector:
    """`cover` is the share of the pixel that is not sky."""
    # At night the sky's full light would put a bright rim on all that stands against it.
    small = halved(rgba(light * cover, cover), size)
    around = blur(small, 3)
    others = maximum(around.rgb - small.rgb * _OWN, 0) / (around.alpha - small.alpha * _OWN)
    light = mix(others, small.rgb / small.alpha, small.alpha > 0)
    light = minimum(maximum(light, others * _DARKEST), others * _BRIGHTEST)
    facing = halved(normal, size)
    packed = _packed(facing * (1 / length(facing)))
    for (x, y), reach in _ROUNDS:
        light = steadier_light(light, packed, lift(reach), vector(x, y))
    return unhalved(light, size)
