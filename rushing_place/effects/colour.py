"""Tone, and curves on it."""

from ..pixel import Scalar, Vector, clamp, dot, function, maximum, minimum, polynomial, sqrt, vector
from ..pixel.values import N

WHITE = vector(1, 1, 1)
TONE = 0.299, 0.587, 0.114
LUMINANCE = (0.2126, 0.7152, 0.0722)
_TOE = 0.04045
# A least-squares fit to sRGB's power segment, within 0.01 of an 8-bit step. A power costs the
# compositor thirty times as much as a product.
_ABOVE_TOE = (-0.07670713, 0.27450012, -0.45269997, 0.67955462, 0.58825307, 0.07839016, 0)
# The same the other way, in the square root of the light, within 0.3 of a step.
_FROM_ROOT = (0.336441, -1.1292075, 1.5371397, -1.183603, 1.4769388, -0.0377053)


def tone_of(colour: Vector) -> Scalar:
    return dot(colour, vector(*TONE))


def chroma_of(colour: Vector) -> Scalar:
    return maximum(colour.x, colour.y, colour.z) - minimum(colour.x, colour.y, colour.z)


@function
def linear_light(colour: Vector) -> Vector:
    """A displayed sRGB colour as amounts of light."""
    return minimum(colour, _TOE) * (1 / 12.92) + polynomial(maximum(colour - _TOE, 0), *_ABOVE_TOE)


def luminance_of(colour: Vector) -> Scalar:
    return dot(linear_light(colour), vector(*LUMINANCE))


def with_contrast(tone: Scalar, contrast: Scalar) -> Scalar:
    return clamp(tone * contrast + (0.5 - contrast * 0.5))


def bent(value: N, response: Scalar) -> N:
    """Schlick's curve from 0 to 1: straight at 1, late to rise above it and early below."""
    return value / (value * (1 - response) + response)


@function
def displayed(light: Vector) -> Vector:
    """Amounts of light from 0 to 1, as an sRGB colour."""
    above = maximum(light, _TOE / 12.92)
    roots = vector(sqrt(above.x), sqrt(above.y), sqrt(above.z))
    return minimum(light * 12.92, polynomial(roots, *_FROM_ROOT))
