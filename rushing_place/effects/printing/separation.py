"""Separation: the share of the paper that each of any four inks must cover to give a colour.

Inks multiply, and screens at different angles overlap by chance. So from afar a print is the
product of its plates' tints (Demichel's model). That is linear in any one plate, so each is solved
in turn while the others are held, with two of Newton's steps to speed that up.
"""

from functools import reduce
from operator import add, mul
from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    clamp,
    cross,
    dot,
    function,
    lift,
    maximum,
    minimum,
    mix,
    smoothstep,
    vector,
)
from ..colour import TONE, tone_of

_CHANNELS = vector(0.8, 1, 0.6)
"""How much an error in each channel counts."""
_TONE_WEIGHTS = 30, 10, 1, 0.5
"""How much more an error in tone counts, by the number of inks. A few cannot also match hue."""


class Shares(NamedTuple):
    colours: Vector
    key: Scalar


@function
def solved_plate(target: Vector, others: Vector, absorbs: Vector, tone_weight: Scalar) -> Scalar:
    """The share of one ink that brings what the others print nearest to the target."""
    change = others * absorbs
    weighed = change * _CHANNELS + vector(*TONE) * tone_weight * tone_of(change)
    return clamp(dot(weighed, others - target) / dot(weighed, change))


def _tint(absorbs: Vector, share: Scalar) -> Vector:
    return -absorbs * share + 1


@function
def together(lack: Vector, first: Vector, second: Vector, third: Vector) -> Vector:
    """One of Newton's steps for three inks. In turn, inks of like colour would take many rounds."""
    normals = cross(second, third), cross(third, first), cross(first, second)
    # With fewer than three there is no volume, and no step.
    volume = dot(first, normals[0])
    return vector(*(dot(lack, each) for each in normals)) * (volume / (volume * volume + 1e-4))


@function
def solved_plates(
    target: Vector,
    first: Vector,
    second: Vector,
    third: Vector,
    key: Vector,
    key_strength: Scalar,
    tone_weight: Scalar,
) -> Shares:
    """From what each ink absorbs. The key takes the grey out of a colour, and the rest tint it."""
    room = (1 - target) * (1 / maximum(key, 1e-3))
    grey = clamp(minimum(room.x, room.y, room.z))
    # As in a press, the key is light in pale greys and full in black.
    shares, absorbs = [grey * mix(grey * grey, 1, key_strength)], (key, first, second, third)

    def printed(*plates: int) -> Vector:
        return reduce(mul, (_tint(absorbs[plate], shares[plate]) for plate in plates))

    def solve(*plates: int) -> None:
        for plate in plates:
            others = printed(*(each for each in (0, 3, 1, 2) if each != plate))
            shares[plate] = solved_plate(target, others, absorbs[plate], tone_weight)

    steps = together(1 - target / printed(0), first, second, third)
    shares += map(clamp, (steps.x, steps.y, steps.z))
    solve(1, 2, 3)
    rates = (absorbs[plate] / printed(plate) for plate in (1, 2, 3))
    steps = together(1 - target / printed(0, 1, 2, 3), *rates)
    shares[1:] = map(clamp, map(add, shares[1:], (steps.x, steps.y, steps.z)))
    solve(0, 1, 2, 3)
    return Shares(vector(*shares[1:]), shares[0])


@function
def emboldened(share: Scalar, boldness: Scalar) -> Scalar:
    """A share pushed toward the nearer of paper and solid ink."""
    return mix(share, smoothstep(0.08, 0.88, share), boldness)


class PerPlate(NamedTuple):
    first: Scalar
    second: Scalar
    third: Scalar
    fourth: Scalar


@function
def darkest_of(first: Vector, second: Vector, third: Vector, fourth: Vector) -> PerPlate:
    """1 for the darkest ink, and 0 for the others."""
    inks = first, second, third, fourth
    tones = [tone_of(ink) + place * 1e-4 for place, ink in enumerate(inks)]
    return PerPlate(*(~(tone > minimum(*tones)) for tone in tones))


@function
def separated(
    colour: Vector,
    first: Vector,
    second: Vector,
    third: Vector,
    fourth: Vector,
    count: Scalar,
    key_strength: Scalar,
) -> PerPlate:
    """The share of each of four inks. Those past the count must be white, and get none."""
    # Black becomes all the inks together, so that pale inks keep the detail of shadows.
    darkest = first * second * third * fourth
    target = colour * (1 - darkest) + darkest
    # No ink is quite opaque in any channel, so that the solver can take it off again.
    *absorbs, last = (minimum(1 - ink, 0.995) for ink in (first, second, third, fourth))
    # The darkest ink is the key, and trades places with the fourth. Three inks need no key.
    is_key = [
        each * (abs(count - 3) > 0.5) for each in darkest_of(first, second, third, fourth)[:3]
    ]
    last_is_key = 1 - is_key[0] - is_key[1] - is_key[2]
    key, others = last, []
    for each, chosen in zip(absorbs, is_key, strict=True):
        key = mix(key, each, chosen)
        others.append(mix(each, last, chosen))
    tone_weight = lift(_TONE_WEIGHTS[0])
    for fewer, weight in enumerate(_TONE_WEIGHTS[1:], 1):
        tone_weight = mix(tone_weight, weight, count > fewer + 0.5)
    # With fewer inks, the others cannot make grey.
    strength = maximum(key_strength, count < 3.5)
    found = solved_plates(target, others[0], others[1], others[2], key, strength, tone_weight)
    parts = found.colours.x, found.colours.y, found.colours.z
    shares = [mix(part, found.key, chosen) for part, chosen in zip(parts, is_key, strict=True)]
    return PerPlate._make([*shares, dot(found.colours, vector(*is_key)) + found.key * last_is_key])
