"""How much of a pixel is surface, and how much of that surface's light gets through the air."""

from typing import NamedTuple

from ...pixel import Rgba, Scalar, Vector, blur, clamp, length, lift, maximum, mix
from .ingredients import given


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


def coverage_of(*mattes: Rgba) -> Coverage:
    weight, listed_sky = lift(0), lift(0)
    for name, share in (entry for matte in mattes for entry in entries(matte)):
        weight += share * (abs(name) > 0)
        listed_sky += share * ~(abs(name) > 0)
    at_sky = (peak(given.environment) > 0) | (blur(~(weight > 0), 2) > 1e-3)
    # EEVEE lists the sky. Cycles does not, but its normals shorten as a surface covers less.
    unlisted = mix(1, maximum(weight, length(given.facing)), at_sky) * (weight > 0)
    return Coverage(weight, clamp(mix(unlisted, weight, listed_sky > 0)), at_sky)


def coverage() -> Coverage:
    """By assets, of which a pixel holds the fewest, or with no Cryptomatte by what has colour."""
    found = coverage_of(given.assets, given.more_assets, given.last_assets)
    has_matte = given.assets.rgb.y > -0.5
    colours = given.diffuse_colour + given.glossy_colour + given.glass_colour + given.emission
    is_surface = peak(colours) > 0
    return Coverage(
        mix(is_surface, found.weight, has_matte),
        mix(is_surface, found.cover, has_matte),
        mix(1, found.at_sky, has_matte),
    )


def is_cycles() -> Scalar:
    return given.diffuse_indirect.x > -0.5
