"""How transparent paint mixes and dries.

A load is an amount of pigment in each channel. Loads add where washes overlap, and water divides
them. `broad` and `fine` are noises with a deviation of 1.
"""

from ..pixel import Scalar, Vector, clamp, dot, exp2, function, maximum, mix, ramp, vector
from .colour import tone_of
from .passes.coverage import peak

_WHITE = vector(1, 1, 1)
_DARKEST = 0.07  # that one wash can be
_SKIN_SHADE = vector(0.05, 0.42, 0.5)


@function
def load_of(colour: Vector) -> Vector:
    return _WHITE / (colour * (1 - _DARKEST) + _DARKEST) - 1


def colour_of(load: Vector) -> Vector:
    return _WHITE / (load + 1)


def past_edge(value: Scalar, softness: Scalar | float) -> Scalar:
    return clamp(value / softness + 0.5)


@function
def as_mixed(colour: Vector) -> Vector:
    """Water takes the hue out of a pale colour, so that is mixed brighter. No paint is neon."""
    tone, chroma = tone_of(colour), peak(colour) + peak(-colour)
    vividness = mix(ramp(0.45, 0.7, tone) * 0.45 + 1.15, 1, ramp(0.15, 0.6, chroma))
    return clamp(mix(_WHITE * tone, colour, vividness))


@function
def charged(colour: Vector, broad: Vector, amount: Scalar) -> Vector:
    """A load whose hue drifts. Greys are thinner, and part into a blue and a brown."""
    grey = 1 - ramp(0.04, 0.25, peak(colour) + peak(-colour))
    drift = vector(-0.32, -0.04, 0.38) * broad.y + vector(0.08, -0.13, 0.06) * (broad.z * ~grey)
    thinned = 1 - grey * ramp(0.15, 0.35, tone_of(colour)) * 0.3
    return load_of(colour) * maximum(drift * amount + 1, 0.3) * thinned


@function
def layering(stops: Scalar, broad: Vector, fine: Vector, soft: Scalar, amount: Scalar) -> Scalar:
    """What a load is multiplied by: an uneven first wash, and a second that spares the light."""
    uneven = exp2((broad.x * 0.8 + fine.x * 0.1) * amount)
    second = past_edge(stops * 1.6 + 1.35 + (broad.x + fine.z * 0.24) * amount, soft)
    return uneven * (second * 0.52 + 0.6)


@function
def backrun(broad: Vector, frill: Scalar, amount: Scalar) -> Scalar:
    """The same for a bloom, where water creeps into a damp wash and drives the pigment ahead."""
    inside = dot(broad, vector(0, -0.6, 0.8)) + frill - 2.1 + amount * 1.8
    front = ramp(-0.22, 0, inside)
    flooded = mix(
        front * front * 0.55 + 1, ramp(0, 0.8, inside) * 0.3 + 0.55, past_edge(inside, 0.05)
    )
    return mix(1, flooded, clamp(amount * 4))


@function
def shaded(
    load: Vector, tint: Vector, warmth: Scalar, stops: Scalar, broad: Vector, soft: Scalar
) -> Vector:
    """With a glaze over the shade, and another over its depths. Skin takes a red one."""
    glazes = past_edge(stops, soft * 0.6 + 0.1) + past_edge(stops - 1.4, soft + 0.2) * 0.5
    glaze = mix(tint, _SKIN_SHADE, warmth) * maximum(vector(0.2, 0, -0.2) * broad.z + 1, 0.3)
    return load + (load * (glaze * 0.4 + 0.4) + glaze * 0.7) * (glazes * exp2(broad.y * -0.3))
