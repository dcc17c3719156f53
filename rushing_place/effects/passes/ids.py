"""Which object, asset or material a pixel shows, from Cryptomatte's first layer."""

from ...pixel import Rgba, Scalar, Vector, fract, function, log2, maximum, minimum, mix, vector
from .coverage import coverage_of, entries
from .ingredients import given


@function
def number_of(name: Scalar) -> Scalar:
    """A hash, which can be any float, as a number from 0.02 to 0.98. The sky's stays 0."""
    return (fract(log2(abs(name))) * 0.96 + 0.02) * (abs(name) > 0)


def _ranked(matte: Rgba) -> Vector:
    weight, cover, _ = coverage_of(matte)
    (one, ones), (other, others) = (
        (number_of(name), share * (abs(name) > 0) * cover / weight)
        for name, share in entries(matte)
    )
    first, second = mix(one, other, others > ones), mix(other, one, others > ones)
    most, least, sky = maximum(ones, others), minimum(ones, others), 1 - cover
    on_surface = vector(first, most, second * (least > sky))
    return mix(on_surface, vector(0, sky, first), sky > most)


def object_id() -> Vector:
    return _ranked(given.objects)


def asset_id() -> Vector:
    return _ranked(given.assets)


def material_id() -> Vector:
    return _ranked(given.materials)
