"""How transparent paint mixes and dries.

A load is an amount of pigment in each channel. Loads add where washes overlap, and water divides
them. `broad` and `fine` are noises with a deviation of 1.
"""

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    dot,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    vector,
)
from .colour import WHITE, chroma_of, tone_of
from .quick_maths import near_exp2

_DARKEST = 0.07  # that one wash can be
_SKIN_SHADE = vector(0.05, 0.42, 0.5)


@function
def load_of(colour: Vector) -> Vector:
    return WHITE / (colour * (1 - _DARKEST) + _DARKEST) - 1


def colour_of(load: Vector) -> Vector:
    return WHITE / (load + 1)


def past_edge(value: Scalar, softness: Scalar | float) -> Scalar:
    return clamp(value / softness + 0.5)


@function
def as_mixed(colour: Vector) -> Vector:
    """Water takes the hue out of a pale colour, so that is mixed brighter. No paint is neon."""
    tone, chroma = tone_of(colour), chroma_of(colour)
    vividness = mix(ramp(0.45, 0.7, tone) * 0.45 + 1.15, 1, ramp(0.15, 0.6, chroma))
    return clamp(mix(WHITE * tone, colour, vividness))


@function
def charged(colour: Vector, broad: Vector, amount: Scalar) -> Vector:
    """A load whose hue drifts. Greys are thinner, and part into a blue and a brown."""
    grey = 1 - ramp(0.04, 0.25, chroma_of(colour))
    drift = vector(-0.32, -0.04, 0.38) * broad.y + vector(0.08, -0.13, 0.06) * (broad.z * ~grey)
    thinned = 1 - grey * ramp(0.15, 0.35, tone_of(colour)) * 0.3
    return load_of(colour) * maximum(drift * amount + 1, 0.3) * thinned


def _softness(broad: Vector) -> Scalar:
    """An edge is hard where the paper had dried, and lost where it had not."""
    return ramp(-0.3, 1.2, dot(broad, vector(0, -0.8, 0.6))) * 0.9 + 0.05


@function
def layering(stops: Scalar, broad: Vector, fine: Vector, amount: Scalar) -> Scalar:
    """What a load is multiplied by: an uneven first wash, and a second that spares the light."""
    uneven = near_exp2((broad.x * 0.8 + fine.x * 0.1) * amount)
    second = past_edge(stops * 1.6 + 1.35 + (broad.x + fine.z * 0.24) * amount, _softness(broad))
    return uneven * (second * 0.52 + 0.6)


@function
def backrun(broad: Vector, fine: Vector, tooth: Vector, amount: Scalar) -> Scalar:
    """The same for a bloom, where water creeps into a damp wash and drives the pigment ahead."""
    frill = abs(fine.x) * 0.14 + abs(tooth.z) * 0.07
    inside = dot(broad, vector(0, -0.6, 0.8)) + frill - 2.1 + amount * 1.8
    front, pale = ramp(-0.22, 0, inside), ramp(0, 0.8, inside) * 0.3 + 0.55
    return mix(1, mix(front * front * 0.55 + 1, pale, past_edge(inside, 0.05)), clamp(amount * 4))


@function
def shaded(
    load: Vector, colour: Vector, tint: Vector, stops: Scalar, subject: Scalar, broad: Vector
) -> Vector:
    """With a glaze over the shade, and another over its depths. Skin takes a red one."""
    soft = _softness(broad)
    glazes = past_edge(stops, soft * 0.6 + 0.1) + past_edge(stops - 1.4, soft + 0.2) * 0.5
    warmth = ramp(0.06, 0.2, colour.x - colour.z) * ramp(0.3, 0.6, colour.x + subject)
    glaze = mix(tint, _SKIN_SHADE, warmth * (subject * 0.7 + 0.2))
    glaze *= maximum(vector(0.2, 0, -0.2) * broad.z + 1, 0.3)
    return load + (load * (glaze * 0.4 + 0.4) + glaze * 0.7) * (glazes * near_exp2(broad.y * -0.3))


@function
def wetness(broad: Vector, distance: Scalar, exact: Scalar, amount: Scalar) -> Scalar:
    """From 0 to 1. The distance is painted wettest."""
    return clamp((broad.z + distance + amount * 3 - 1.8) * 0.8) * (1 - exact) * clamp(amount * 4)


@function
def bled(colour: Vector, spread: Vector, wet: Scalar) -> Vector:
    """Dark paint runs further into pale paint than pale does into dark."""
    return mix(colour, mix(spread, minimum(spread, colour), lift(0.3)), wet * 0.8)


@function
def dried(colour: Vector, beside: Vector, wet: Scalar, amount: Scalar) -> Vector:
    """Each pigment gathers where there is less of it close by, so both sides of an edge darken."""
    return clamp(colour - maximum(beside - colour, 0) * colour * (amount * 4 * (1 - wet * 0.7)))
