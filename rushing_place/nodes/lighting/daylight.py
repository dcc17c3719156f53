"""The time of day, as any material or world can read it."""

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from .scene_values import scene_value

AFTERNOON_SUN = (-0.48, -0.6, 0.64)

# Each output's tooltip, and its value on the afternoon that stands in for a missing day.
_DIRECTIONS = {
    "Sun Direction": ("A unit vector towards the sun", AFTERNOON_SUN),
    "Moon Direction": ("A unit vector towards the moon", (0.48, 0.6, -0.64)),
}
_COLOURS = {
    "Sun Light": ("What the sun makes of a white face that faces it", (0.85, 0.76, 0.62)),
    "Moon Light": ("What the moon makes of a white face that faces it", (0, 0, 0)),
    "Ambient Light": ("What the sky makes of a white face in open shade", (0.24, 0.29, 0.4)),
    "Sky Colour": ("The sky overhead", (0.1, 0.3, 0.75)),
    "Horizon Colour": ("The sky at the horizon", (0.62, 0.76, 0.88)),
    "Haze Colour": ("What distant objects fade to", (0.55, 0.68, 0.82)),
}
_AFTERNOON = 15
_AVERAGE_FACING = 0.8


class Daylight(ShaderGroup):
    """The sun, moon and sky at the scene's time of day, or a fixed afternoon if it has none."""

    is_offered = True

    class Outputs(SocketAccessor):
        hour: FloatSocket
        has_day: FloatSocket
        sun_direction: VectorSocket
        sun_light: ColorSocket
        moon_direction: VectorSocket
        moon_light: ColorSocket
        ambient_light: ColorSocket
        sky_colour: ColorSocket
        horizon_colour: ColorSocket
        haze_colour: ColorSocket
        night: FloatSocket
        tint: ColorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        outputs = tree.outputs
        with s.Frame("Time"):
            has_day = scene_value("has_day").factor
            hour = s.Math.floored_modulo(scene_value("time_of_day").factor, 24)
            has_day.mix.float(_AFTERNOON, hour) >> outputs.float("Hour", description="0 to 24")
            has_day >> outputs.float("Has Day", description="1 if the scene has a time of day")
        read = {}
        with s.Frame("The day's values, or the afternoon's"):
            for name in (
                *("Sun Direction", "Sun Light", "Moon Direction", "Moon Light"),
                *("Ambient Light", "Sky Colour", "Horizon Colour", "Haze Colour"),
            ):
                tip, afternoon = (_DIRECTIONS | _COLOURS)[name]
                value = scene_value(name.lower().replace(" ", "_")).vector
                read[name] = has_day.mix.vector(afternoon, value)
                declare = outputs.vector if name in _DIRECTIONS else outputs.color
                read[name] >> declare(name, description=tip)
        scene_value("night").factor >> outputs.float("Night", description="0 by day, 1 at night")
        with s.Frame("Tint"):
            direct = read["Sun Light"] + read["Moon Light"]
            tip = "The light to multiply an unlit surface by"
            tint = direct * _AVERAGE_FACING + read["Ambient Light"]
            tint >> outputs.color("Tint", description=tip)
