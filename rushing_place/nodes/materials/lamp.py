import math

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from ..shared.sockets import as_vector, brightness

FAR = 10_000
"""How far rays look for something that hides the sun or moon, in metres."""


class LampAtSurface(ShaderGroup):
    """Which way a point light lies from the surface, how far off, and what arrives from it."""

    class Outputs(SocketAccessor):
        direction: VectorSocket
        distance: FloatSocket
        light: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        position = tree.inputs.vector("Position", None, "Where the light is")
        watts = tree.inputs.vector("Light", None, "Colour times watts")

        offset = position - s.Geometry().o.position
        distance = offset.length()
        offset.normalize() >> tree.outputs.vector("Direction")
        distance >> tree.outputs.float("Distance")
        arriving = watts.scale((distance * math.tau) ** -2)
        arriving >> tree.outputs.vector("Light", description="On a white face that faces it")


def sky_light(day: Daylight.Outputs) -> tuple[VectorSocket, VectorSocket]:
    """The direction and light of whichever of the sun and the moon is brighter."""
    sun, moon = as_vector(day.sun_light), as_vector(day.moon_light)
    is_night = brightness(moon) > brightness(sun)
    direction = is_night.mix.vector(day.sun_direction, day.moon_direction)
    return direction, is_night.mix.vector(sun, moon)
