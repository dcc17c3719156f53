"""Turning thresholds into ink that covers an exact share of the area."""

import math

from ..pixel import (
    Scalar,
    Vector,
    atan2,
    clamp,
    dot,
    function,
    lift,
    maximum,
    minimum,
    sqrt,
    vector,
)

# Render noise and rounding must not leave stray marks on pure black and white.
_CLEAN_MARGIN = 0.002
_OVAL = 1.4  # its length over its width


def covered(threshold: Scalar, share: Scalar) -> Scalar:
    """1 on `share` of an area over which `threshold` is spread evenly from 0 to 1."""
    return threshold < share * (1 + 2 * _CLEAN_MARGIN) - _CLEAN_MARGIN


def disc_share(radius_squared: Scalar) -> Scalar:
    """The share of a unit square that a disc at its middle covers."""
    # Past a radius of a half, the sides cut off four caps. This fits their area.
    chord_squared = maximum(radius_squared * 4 - 1, 0)
    caps = sqrt(chord_squared) * chord_squared * (chord_squared * -0.0842 + 0.655)
    return radius_squared * math.pi - caps


@function
def softly_covered(threshold: Scalar, share: Scalar, steepness: Scalar) -> Scalar:
    """The same, anti-aliased, where the threshold changes by `steepness` in a pixel."""
    wanted = clamp(share * (1 + 2 * _CLEAN_MARGIN) - _CLEAN_MARGIN)
    # An edge that stays within the range of thresholds adds as much ink as it takes away.
    edge = maximum(minimum(minimum(wanted, 1 - wanted) * 2, steepness), 1e-6)
    return clamp((wanted - minimum(maximum(threshold, 1e-5), 1 - 1e-5)) / edge + 0.5)


def dot_steepness(share: Scalar, spacing: Scalar) -> Scalar:
    """That change, at the rim of round dots or of the holes between them."""
    return sqrt(minimum(share, 1 - share)) * 3.8 / spacing


def _cap(radius_squared: Scalar, away: float) -> Scalar:
    """The part of a quarter of a disc that lies beyond a line this far from its middle."""
    chord = sqrt(maximum(radius_squared - away * away, 0))
    return (radius_squared * atan2(chord, lift(away)) - chord * away) * 0.5


# A spot is a threshold over a cell, whose places run from 0 in its middle to 1 at its sides.


@function
def round_spot(place: Vector) -> Scalar:
    """The share of its cell that a round dot covers when its edge reaches this place."""
    return disc_share(dot(place, place) * 0.25)


def square_spot(place: Vector) -> Scalar:
    return maximum(place.x, place.y) * maximum(place.x, place.y)


def diamond_spot(place: Vector) -> Scalar:
    reach = minimum(place.x + place.y, 2)
    beyond = maximum(reach - 1, 0)
    return reach * reach * 0.5 - beyond * beyond


@function
def elliptical_spot(place: Vector) -> Scalar:
    """The share of its cell that an oval covers when its edge reaches this place."""
    squared = dot(place * place, vector(1, _OVAL * _OVAL))
    return (squared * (math.pi / 4) - _cap(squared, 1) - _cap(squared, _OVAL)) * (1 / _OVAL)
