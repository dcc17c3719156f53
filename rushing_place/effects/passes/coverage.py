"""How much of a pixel is surface, and how much of that surface's light gets through the air."""

from functools import reduce
from operator import add
from typing import NamedTuple

from ...pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    length,
    lift,
    maximum,
    mix,
    switch,
    vector,
)
from .ingredients import FURTHEST_SURFACE, given

_ONES = vector(1, 1, 1)
_LEAST_WEIGHT = 0.75
"""Behind a soft card, the weights of a pixel with no sky seldom add up to less."""


class Coverage(NamedTuple):
    weight: Scalar
    """What Cryptomatte gives to surfaces. Cycles dims it, like its colour passes, by volumes."""
    cover: Scalar
    """The share of the pixel that is not sky."""
    at_sky: Scalar
    """1 where the pixel may hold some sky."""

    @property
    def clear(self) -> Scalar:
        """What is left of the colour passes. It is 1 in EEVEE, which does not dim them."""
        return mix(1, clamp(self.weight / self.cover), self.weight > 0)


def peak(colour: Vector) -> Scalar:
    return maximum(colour.x, colour.y, colour.z)


def entries(matte: Rgba) -> list[tuple[Scalar, Scalar]]:
    """The two hashes in one of Cryptomatte's layers, each with its weight."""
    return [(matte.rgb.x, maximum(matte.rgb.y, 0)), (matte.rgb.z, matte.alpha)]


def is_at_sky(weight: Scalar, is_crowded: Scalar | float = 0) -> Scalar:
    """Where a pixel may hold some sky. A black one shows only in what the weight lacks.

    In a crowded pixel, it may lack surfaces that are not listed.
    """
    is_short = switch(
        given.has_air, weight + is_crowded < _LEAST_WEIGHT, blur(~(weight > 0), 2) > 1e-3
    )
    return (dot(given.environment, _ONES) > 0) | is_short


def reach_of(weight: Scalar, is_crowded: Scalar | float = 0) -> Scalar:
    """The share that is not sky, where the sky is not listed. Volumes do not shorten normals."""
    by_pass = _cover_by_sky_pass(weight, is_crowded)
    return switch(given.has_sky_pass, _cover_of_plain_sky(is_crowded), by_pass)


def _cover_by_sky_pass(weight: Scalar, is_crowded: Scalar | float = 0) -> Scalar:
    undimmed = switch(given.has_air, weight, maximum(weight, length(given.facing)))
    return mix(1, clamp(undimmed), is_at_sky(weight, is_crowded)) * (weight > 0)


def _cover_of_plain_sky(is_crowded: Scalar | float = 0) -> Scalar:
    """What Cycles' weights lack is sky, but for the noise that soft cards put in them."""
    layers = given.objects, given.more_objects, given.last_objects
    weight = reduce(add, (each.rgb.y + each.alpha for each in layers))
    is_near = (given.furthest > FURTHEST_SURFACE) | (weight + is_crowded < _LEAST_WEIGHT)
    return mix(1, clamp(weight * 1.0001), is_near)  # Adding them up loses a little.


def _weights(*mattes: Rgba) -> tuple[Scalar, Scalar]:
    """Of surfaces, and of all that is listed. EEVEE lists the sky, and Cycles does not."""
    found = [entry for matte in mattes for entry in entries(matte)]
    surfaces = reduce(add, (share * (abs(name) > 0) for name, share in found))
    listed = reduce(add, (share for _, share in found))
    return switch(given.is_eevee, listed, surfaces), listed


def _listed_weights() -> tuple[Scalar, Scalar]:
    """Cycles gives its last level all else that it finds, so objects are exact.

    EEVEE drops what finds no room. There it goes by assets, of which a pixel holds the fewest.
    """

    def best(of_objects: Scalar, of_assets: Scalar) -> Scalar:
        in_file = mix(of_objects, of_assets, _is_given(given.assets))
        return switch(given.is_eevee, of_objects, switch(given.is_file, of_assets, in_file))

    objects = _weights(given.objects, given.more_objects, given.last_objects)
    assets = _weights(given.assets, given.more_assets, given.last_assets)
    surfaces, listed = best(objects[0], assets[0]), best(objects[1], assets[1])
    return switch(given.has_catcher, surfaces, uncaught(surfaces, given.caught)), listed


def uncaught(weight: Scalar, caught: Scalar) -> Scalar:
    """What is left of Cryptomatte's weight without shadow catchers, which show the sky."""
    return (weight - caught) * (weight - caught > caught * 1e-3)


def _is_given(matte: Rgba) -> Scalar:
    return matte.rgb.y > -0.5


def coverage() -> Coverage:
    """By Cryptomatte, or in a file that has none by what has colour."""
    weight, listed = _listed_weights()
    cover = clamp(mix(_cover_by_sky_pass(weight), weight, listed > weight))
    cover = switch(given.has_sky_pass, _cover_of_plain_sky(), cover)
    found = Coverage(weight, cover, switch(given.has_sky_pass, cover < 1, is_at_sky(weight)))
    has_matte = _is_given(given.assets) | _is_given(given.objects)
    colours = given.diffuse_colour + given.glossy_colour + given.glass_colour + given.emission
    is_surface = peak(colours) > 0
    guessed = Coverage(is_surface, is_surface, lift(1))
    pairs = zip(found, guessed, strict=True)
    return Coverage(
        *(switch(given.is_file, own, mix(guess, own, has_matte)) for own, guess in pairs)
    )


def is_cycles() -> Scalar:
    return given.diffuse_indirect.x > -0.5
