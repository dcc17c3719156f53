"""From baked maps to the inputs of cel."""

from nodebpy import shader as s

from ..group import ShaderGroup, ShaderTree
from ..shared.sockets import as_vector
from .daylight import Daylight

DIMMEST_TINT = 1e-4
"""This group divides by the day's tint and Cel multiplies by it, so both keep it above 0."""


class LightByHour(ShaderGroup):
    """Adds up baked maps, each as strong as its lights are at this hour."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        sun, lamps, dusk = (
            as_vector(tree.inputs.color(name, (0, 0, 0, 1), tip))
            for name, tip in (
                ("Sun", "Baked from a white sun of unit strength"),
                ("Lamps", "Baked from the lights that are always on"),
                ("Dusk Lamps", "Baked from the lights that come on at dusk"),
            )
        )
        day = Daylight().o
        lit_lamps = dusk.scale(day.has_day.mix.float(1, day.night)) + lamps
        light = sun.mul_add(as_vector(day.sun_light) + day.moon_light, lit_lamps)
        with s.Frame("Cel tints all baked light by the hour, but lamps keep their colour"):
            tint = as_vector(day.tint).max(DIMMEST_TINT)
            light / tint >> tree.outputs.color("Light", description="For cel's Baked Light")
