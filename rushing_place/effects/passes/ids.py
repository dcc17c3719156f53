"""Which object, asset or material a pixel shows, from Cryptomatte's first layer."""

from ...pixel import Rgba, Scalar, Vector, fract, maximum, mix, vector
from ..quick_maths import high_root
from .coverage import entries, reach_of
from .ingredients import given


def number_of(name: Scalar) -> Scalar:
    """A hash, which can be any float, as a number from 0.02 to 0.98. The sky's stays 0."""
    root = high_root(abs(name))  # between 1/16 and 16
    return (fract(root * 16) * 0.96 + 0.02) * (root > 0)


def _ranked(matte: Rgba) -> Vector:
    """Of several kinds of Cryptomatte, Cycles puts only the first in order."""
    (one, ones), (other, others) = entries(matte)
    one, other, listed = number_of(one), number_of(other), ones + others
    first, second = mix(one, other, others > ones), mix(other, one, others > ones)
    reach = reach_of(listed, others > 0)
    most, sky = reach * maximum(ones, others) / listed, 1 - reach
    is_sky, runner_up = sky > most, second * (reach - most > sky)
    return vector(first * ~is_sky, maximum(most, sky), mix(runner_up, first, is_sky))


def object_id() -> Vector:
    return _ranked(given.objects)


def asset_id() -> Vector:
    return _ranked(given.assets)


def material_id() -> Vector:
    return _ranked(given.materials)
