"""How much haze or fog hides a pixel. No renderer has that as a pass."""

from ...pixel import Scalar, blur, clamp, dot, maximum, minimum, mix, vector
from .coverage import coverage, is_cycles
from .ingredients import given

_MEAN = vector(1 / 3, 1 / 3, 1 / 3)
_DARK = 0.002
"""A surface this dim shows nothing of how much is taken from it."""


def haze() -> Scalar:
    found = coverage()
    # Cycles counts a glowing volume as emission. Where there is no surface, nothing else is.
    glow = given.volume_direct + given.volume_indirect + given.emission * ~(found.weight > 0)
    picture, volume = dot(given.picture, _MEAN), dot(glow, _MEAN)
    share = clamp(volume / maximum(picture, volume))
    in_cycles = maximum(1 - found.clear, share * found.at_sky)

    # EEVEE's passes are as they would be in clear air, so the picture shows what is lost.
    lit = given.diffuse_colour * given.diffuse_direct + given.glossy_colour * given.glossy_direct
    whole = dot(lit + given.emission + given.environment, _MEAN)
    lost = clamp((whole - picture + volume + share * _DARK) / (whole + _DARK))
    # On edges the passes do not add up to the picture, which must not pass for haze.
    in_eevee = mix(minimum(lost, share * 8), share, given.blended.alpha > 0.01)

    is_blender = given.diffuse_direct.x > -0.5
    in_blender = mix(in_eevee, in_cycles, is_cycles())
    # Fog that scatters light is noisy.
    return blur(mix(share, in_blender, is_blender), 3)
