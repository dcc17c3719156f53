"""Choosing up to three colours of a palette whose mixture looks like a pixel.

It starts from the nearest, and twice adds the colour that best makes up what is still lacking.
Distances are in Oklab (Ottosson, 2020), where equal steps look about equally large.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...pixel import Scalar, Vector, clamp, dot, function, lift, maximum, mix, vector
from ..colour import linear_light
from ..quick_maths import cube_root

TO_CONES = (
    (0.4122214708, 0.5363325363, 0.0514459929),
    (0.2119034982, 0.6806995451, 0.1073969566),
    (0.0883024619, 0.2817188376, 0.6299787005),
)
TO_OKLAB = (
    (0.2104542553, 0.7936177850, -0.0040720468),
    (1.9779984951, -2.4285922050, 0.4505937099),
    (0.0259040371, 0.7827717662, -0.8086757660),
)
GLARE = 0.006
"""Light that any screen adds to black. Without it, near blacks would count as far apart."""


class Found(NamedTuple):
    place: Vector  # in Oklab
    number: Scalar
    merit: Scalar


class Mixed(NamedTuple):
    place: Vector  # of the mixture so far
    share: Scalar  # of the colour that joined it
    is_lighter: Scalar


@function
def oklab(colour: Vector) -> Vector:
    """Of a displayed colour: its lightness, and two axes of hue."""
    light = linear_light(colour) + GLARE
    cones = vector(*(cube_root(dot(light, vector(*row))) for row in TO_CONES))
    return vector(*(dot(cones, vector(*row)) for row in TO_OKLAB))


@function
def nearer(
    place: Vector, number: Scalar, merit: Scalar, other: Vector, its_number: Scalar, target: Vector
) -> Found:
    """The best colour so far, or another that is nearer to the target."""
    its_merit = dot(target, other * 2) - dot(other, other)
    return _better(Found(place, number, merit), Found(other, its_number, its_merit))


@function
def more_helpful(
    place: Vector,
    number: Scalar,
    merit: Scalar,
    other: Vector,
    its_number: Scalar,
    mixture: Vector,
    lack: Vector,
) -> Found:
    """The best colour so far, or another that would make up more of what a mixture lacks."""
    step = other - mixture
    # That with the largest share is the next one along, so the mixture is a smooth one.
    its_merit = dot(lack, step) / (dot(step, step) + 0.002)
    return _better(Found(place, number, merit), Found(other, its_number, its_merit))


def _better(best: Found, other: Found) -> Found:
    # The margin makes every processor keep the first of two equals.
    wins = other.merit > best.merit + 1e-6
    merit = maximum(best.merit, other.merit)
    return Found(mix(best.place, other.place, wins), mix(best.number, other.number, wins), merit)


@function
def mixed_in(mixture: Vector, other: Vector, lack: Vector) -> Mixed:
    """A mixture with as much of another colour as helps."""
    step = other - mixture
    share = clamp(dot(lack, step) / dot(step, step))
    return Mixed(step * share + mixture, share, step.x > 0)


def chosen_number(target: Vector, places: Sequence[Vector], threshold: Scalar) -> Scalar:
    """Which of these colours a pixel takes, where thresholds are spread evenly from 0 to 1."""
    nearest = Found(places[0], lift(0), lift(-9))
    for number, place in enumerate(places):
        nearest = nearer(*nearest, place, lift(number), target)
    mixture, added = nearest.place, []
    for _ in range(2):
        best, lack = Found(mixture, nearest.number, lift(0)), target - mixture
        for number, place in enumerate(places):
            best = more_helpful(*best, place, lift(number), mixture, lack)
        mixed = mixed_in(mixture, best.place, lack)
        mixture = mixed.place
        added.append((best.number, mixed))

    # Lighter colours take the low thresholds, so a weave carries on where its colours change.
    chosen, is_open = nearest.number, lift(1)
    for joined, (_, share, is_lighter) in reversed(added):
        takes = is_open & (abs(~is_lighter - threshold) < share)
        chosen, is_open = mix(chosen, joined, takes), is_open - takes
        threshold = (threshold - share * is_lighter) / (1 - share)
    return chosen


@function
def if_at_least(so_far: Vector, colour: Vector, number: Scalar, chosen: Scalar) -> Vector:
    """This colour if the chosen one is at least as far along the palette."""
    return mix(so_far, colour, chosen > number - 0.5)
