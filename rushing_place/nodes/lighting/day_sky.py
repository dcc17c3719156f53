"""The day's world: a gradient with a sun, a moon and stars."""

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, VectorSocket

from ..group import ShaderGroup, ShaderTree
from .daylight import Daylight
from .heavens import angle_of, disc_of, fading, heavens_inputs, moon_lit, star_points


class DaySky(ShaderGroup):
    """A gradient sky with a sun, a moon and stars. It gives the scene its ambient light."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        sun_size, moon_size, phase, glow, stars = heavens_inputs(tree)
        day = Daylight().o
        view = s.TextureCoordinate().o.generated.normalize()
        with s.Frame("Gradient"):
            sunward = view.dot(day.sun_direction)
            gradient = _gradient(day, view, sunward)
        with s.Frame("Sun"):
            off_sun = angle_of(sunward)
            halo = day.sun_light * (fading(off_sun, 0.14) * glow)
            disc = disc_of(off_sun, sun_size) * (1 - day.night)
            sun = (day.sun_light * 4 + day.horizon_colour * 0.8) * disc
        with s.Frame("Moon"):
            off_moon = angle_of(view.dot(day.moon_direction))
            halo = halo + day.moon_light * (fading(off_moon, 0.09) * glow)
            whole_moon = disc_of(off_moon, moon_size)
            moon = whole_moon * moon_lit(view, day.moon_direction, moon_size, phase)
        with s.Frame("Stars"):
            # Cloud that dims the moon hides the stars too.
            clearness = day.moon_light.b.map_range(0.15, 0.4, 0, 1) * day.night
            points = star_points(view, stars) * (1 - whole_moon) * clearness
        with s.Frame("What each ray sees"):
            path = s.LightPath().o
            above = view.z.map_range(0, 0.004, 0, 1)
            bodies = sun + (moon * day.night * 2 + points) * (0.9, 0.95, 1)
            # Lamps give the sun's and moon's light, so only the camera sees their discs.
            sky = gradient + halo + bodies * (above * path.is_camera_ray)
            is_seen = path.is_camera_ray.max(path.is_glossy_ray)
            shader = s.MixShader(is_seen, s.Background(day.ambient_light, 1), s.Background(sky, 1))
        shader >> tree.outputs.shader("Sky")


def _gradient(day: Daylight.Outputs, view: VectorSocket, sunward: FloatSocket) -> ColorSocket:
    """The horizon's colour climbs higher on the sun's side."""
    low = fading(view.z.max(0), sunward.map_range(-1, 1, 0.11, 0.24))
    # Mixed in gamma space, blue and orange do not pass through grey.
    ends = (s.Gamma(colour, 0.5) for colour in (day.sky_colour, day.horizon_colour))
    sky = s.Gamma(low.mix.color(*ends), 2)
    return view.z.map_range(0.02, -0.06, 0, 1).mix.color(sky, day.haze_colour)
