"""The day's world: a gradient with a sun, a moon and stars."""

import math
from typing import Any

from nodebpy import shader as s

from ..group import ShaderGroup
from .daylight import Daylight


class DaySky(ShaderGroup):
    """A gradient sky with a sun, a moon and stars. It gives the scene its ambient light."""

    is_offered = True

    def _build_group(self, tree: Any) -> None:
        number = tree.inputs.float
        angle = {"min_value": 0, "max_value": math.radians(40), "subtype": "ANGLE"}
        share = {"min_value": 0, "max_value": 1, "subtype": "FACTOR"}
        sun_size = number("Sun Size", math.radians(4), description="The disc's width", **angle)
        moon_size = number("Moon Size", math.radians(4.5), description="The disc's width", **angle)
        phase = number("Moon Phase", 0.35, description="From new at 0 to full at 1", **share)
        glow = number("Glow", 0.5, description="The halo round the sun and the moon", **share)
        stars = number("Stars", 0.5, description="How many stars come out at night", **share)

        day: Any = Daylight().o
        view: Any = s.TextureCoordinate().o.generated.normalize()
        with s.Frame("Gradient"):
            sunward = view.dot(day.sun_direction)
            gradient = _gradient(day, view, sunward)
        with s.Frame("Sun"):
            off_sun = _angle(sunward)
            halo = day.sun_light * (_fading(off_sun, 0.14) * glow)
            disc = _disc(off_sun, sun_size) * (1 - day.night)
            sun = (day.sun_light * 4 + day.horizon_colour * 0.8) * disc
        with s.Frame("Moon"):
            off_moon = _angle(view.dot(day.moon_direction))
            halo = halo + day.moon_light * (_fading(off_moon, 0.09) * glow)
            whole_moon = _disc(off_moon, moon_size)
            aside = s.VectorMath.add(
                day.moon_direction.cross((0.3, 0.3, 1)).normalize(), (0, 0, 0.4)
            ).o.vector
            shade = (day.moon_direction + aside * (phase * moon_size)).normalize()
            moon = whole_moon * (1 - _disc(_angle(view.dot(shade)), moon_size))
        with s.Frame("Stars"):
            # Cloud that dims the moon hides the stars too.
            clearness = day.moon_light.b.map_range(0.15, 0.4, 0, 1) * day.night
            points = _stars(view, stars) * (1 - whole_moon) * clearness
        with s.Frame("What each ray sees"):
            path: Any = s.LightPath().o
            above = view.z.map_range(0, 0.004, 0, 1)
            bodies = sun + (moon * day.night * 2 + points) * (0.9, 0.95, 1)
            # Lamps give the sun's and moon's light, so only the camera sees their discs.
            sky = gradient + halo + bodies * (above * path.is_camera_ray)
            is_seen = path.is_camera_ray.max(path.is_glossy_ray)
            shader = s.MixShader(is_seen, s.Background(day.ambient_light, 1), s.Background(sky, 1))
        shader >> tree.outputs.shader("Sky")


def _gradient(day: Any, view: Any, sunward: Any) -> Any:
    """The horizon's colour climbs higher on the sun's side."""
    low = _fading(view.z.max(0), sunward.map_range(-1, 1, 0.11, 0.24))
    # Mixed as the eye sees them, blue and orange do not pass through grey.
    ends = (s.Gamma(colour, 0.5) for colour in (day.sky_colour, day.horizon_colour))
    sky = s.Gamma(low.mix.color(*ends), 2)
    return view.z.map_range(0.02, -0.06, 0, 1).mix.color(sky, day.haze_colour)


def _stars(view: Any, amount: Any) -> Any:
    cells: Any = s.VoronoiTexture(vector=view, scale=70).o
    brightness = (cells.color.r - 1 + amount).max(0)
    return cells.distance.map_range(0.16, 0.04, 0, 3) * brightness * view.z.map_range(0, 0.25, 0, 1)


def _angle(cosine: Any) -> Any:
    return s.Math.arccosine(cosine.min(1)).o.value


def _fading(distance: Any, reach: Any) -> Any:
    return s.Math.exponent(distance / reach * -1).o.value


def _disc(off_centre: Any, width: Any) -> Any:
    return off_centre.map_range(width * 0.5, width * 0.47, 0, 1)
