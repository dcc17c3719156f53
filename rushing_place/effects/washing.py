"""What each pixel of a wash comes to, from all that has been gathered for it."""

from typing import NamedTuple

from ..pixel import Scalar, Vector, function
from .pigment import (
    as_mixed,
    backrun,
    bled,
    charged,
    colour_of,
    layering,
    load_of,
    shaded,
    wetness,
)
from .white_paper import bareness, covered, ragged, watered


class Chance(NamedTuple):
    """Noises with a deviation of 1."""

    broad: Vector
    fine: Vector
    tooth: Vector


class Laid(NamedTuple):
    """The scene as the brush has put it down."""

    colour: Vector
    stops: Scalar
    subject: Scalar
    seam: Scalar
    """Up to 1 where two washes fail to meet, and down to -1 where they overlap."""


class Place(NamedTuple):
    """Where the pixel lies in the picture."""

    spread: Vector
    """The colours around it."""
    air: Scalar
    """The share of its strength that the halo leaves."""
    exact: Scalar
    distance: Scalar
    is_sky: Scalar
    border: Scalar


class Manner(NamedTuple):
    """The painter's choices."""

    pigment: Scalar
    variation: Scalar
    shade_tint: Vector
    firmness: Scalar
    """Of small darks, where the hand is exact."""
    bleeding: Scalar
    blooms: Scalar
    gaps: Scalar
    features: Scalar
    dry_brush: Scalar
    highlights: Scalar


class Washed(NamedTuple):
    wash: Vector
    """Its colour before it dries."""
    wet: Scalar
    ragged_border: Scalar


@function
def washed(laid: Laid, chance: Chance, place: Place, manner: Manner) -> Washed:
    """The paint on a pixel. As one function, it is one pass and keeps nothing on the way."""
    (colour, stops, subject, seam), (broad, fine, _) = laid, chance
    wet = wetness(broad, place.distance, place.exact, manner.bleeding)
    mixed = as_mixed(bled(colour, place.spread, wet))

    # The hue of a sky or a face must not wander far.
    drift = manner.variation * (1 - (subject | place.is_sky) * 0.5)
    load = charged(mixed, broad, drift)
    load *= layering(stops, broad, fine, manner.variation)
    load *= backrun(*chance, manner.blooms * (1 - subject))
    load = shaded(load, mixed, load_of(manner.shade_tint), stops, subject, broad)

    border = ragged(place.border, broad, fine, subject)
    air, firm = place.air * (1 - place.distance * 0.3), place.exact * manner.firmness
    share = watered(colour, place.spread, stops, subject, firm, air) * manner.pigment
    bare = bareness(colour, stops, subject, broad, fine, manner.highlights)
    gaps = (1 - subject * manner.features) * manner.gaps
    share *= covered(bare, border, *chance, manner.dry_brush) * (1 - seam * ~wet * gaps)
    return Washed(colour_of(load * share), wet, border)
