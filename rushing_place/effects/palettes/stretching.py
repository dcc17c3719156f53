"""Fitting a picture's range to a palette that has no black or no white."""

from collections.abc import Sequence
from typing import NamedTuple

from ...pixel import Scalar, Vector, function, mix, ramp, vector
from ..colour import tone_of
from .mixing import GLARE


class Ends(NamedTuple):
    darkest: Vector
    lightest: Vector


@function
def widened(darkest: Vector, lightest: Vector, colour: Vector) -> Ends:
    """The two ends of a palette, with one more colour."""
    tone = tone_of(colour)
    return Ends(
        mix(darkest, colour, tone < tone_of(darkest)),
        mix(lightest, colour, tone > tone_of(lightest)),
    )


def ends_of(colours: Sequence[Vector]) -> Ends:
    ends = Ends(colours[0], colours[0])
    for colour in colours[1:]:
        ends = widened(*ends, colour)
    return ends


@function
def stretched(place: Vector, darkest: Vector, lightest: Vector, amount: Scalar) -> Vector:
    """A colour in Oklab, moved so that greys run from one of these to the other."""
    grey = mix(darkest, lightest, ramp(GLARE ** (1 / 3), 1, place.x))
    return mix(place, place * vector(0, 1, 1) + grey, amount)
