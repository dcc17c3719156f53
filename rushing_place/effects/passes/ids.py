"""Which object, asset or material a pixel shows, from Cryptomatte's first layer."""

from ...pixel import Rgba, Scalar, Vector, fract, function, log2, maximum, mix, vector
from .coverage import entries, reach_of
from .ingredients import given


@function
def number_of(name: Scalar) -> Scalar:
    """A hash, which can be any float, as a number from 0.02 to 0.98. The sky's stays 0."""
    return (fract(log2(abs(name))) * 0.96 + 0.02) * (abs(name) > 0)


def _ranked(matte: Rgba) -> Vector:
    """Of several kinds of Cryptomatte, Cycles puts only the first in order."""
    (one, ones), (other, others) = entries(matte)
    one, other, listed = number_of(one), number_of(other), ones + others
    first, second = mix(one, other, others > ones), mix(other, one, others > ones)
    reach = reach_of(listed, others > 0)
    most, sky = reach * maximum(ones, others) / listed, 1 - reach
    on_surface = vector(first, most, second * (reach - most > sky))
    return mix(on_surface, vector(0, sky, first), sky > most)


def object_id() -> Vector:
    return _ranked(given.objects)


def asset_id() -> Vector:
    return _ranked(given.assets)


def material_id() -> Vector:
    return _ranked(given.materials)
