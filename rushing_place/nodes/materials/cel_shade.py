"""The colour of cel's shade."""

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, VectorSocket

from ..lighting.daylight import Daylight
from ..shared.sockets import as_vector, brightness

_SKIN_HUE = 0.05
_ROSY = (1.33, 0.89, 1.1)
"""Light of brightness 1, as it comes back out of skin."""
_PALEST = 0.82
"""Shade is raised to no more than this share of the light beside it."""


def warmed(light: VectorSocket, colour: ColorSocket, warmth: FloatSocket) -> VectorSocket:
    """The sky's blue light would turn skin grey, so on the colours of skin it is rosy."""
    with s.Frame("Warm on skin, and less so at night"):
        parts = s.SeparateColor.hsv(colour).o
        hue, saturation = parts.red, parts.green
        astray = (hue - _SKIN_HUE).ping_pong(0.5)
        is_skin = astray.map_range(0.14, 0.08) * saturation.map_range(0.08, 0.2)
        share = is_skin * warmth * Daylight().o.night.mul_add(-0.6, 1)
        return share.mix.vector(light, as_vector(_ROSY).scale(brightness(light)))


def raised(shade: VectorSocket, gain: FloatSocket, lit: FloatSocket) -> VectorSocket:
    """`lit` is how much the top band adds to it."""
    with s.Frame("Brighter, but still darker than the light"):
        own = brightness(shade)
        return shade.scale(gain.min(((own + lit) * _PALEST / own).max(1)))
