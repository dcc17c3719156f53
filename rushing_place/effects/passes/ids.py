"""Which object, asset or material a pixel shows, from Cryptomatte's first layer."""

from ...pixel import Rgba, Scalar, Vector, fract, function, log2, mix, vector
from .coverage import entries, reach_of
from .ingredients import given


@function
def number_of(name: Scalar) -> Scalar:
    """A hash, which can be any float, as a number from 0.02 to 0.98. The sky's stays 0."""
    return (fract(log2(abs(name))) * 0.96 + 0.02) * (abs(name) > 0)


def _ranked(matte: Rgba) -> Vector:
    """Cryptomatte has the two in order already. Only the sky may have to be put among them."""
    (one, ones), (other, others) = entries(matte)
    listed = ones + others
    reach = reach_of(listed, others > 0)
    first, most, sky = number_of(one), reach * ones / listed, 1 - reach
    on_surface = vector(first, most, number_of(other) * (reach - most > sky))
    return mix(on_surface, vector(0, sky, first), sky > most)


def object_id() -> Vector:
    return _ranked(given.objects)


def asset_id() -> Vector:
    return _ranked(given.assets)


def material_id() -> Vector:
    return _ranked(given.materials)
