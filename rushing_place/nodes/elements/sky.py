"""The painted world."""

from types import SimpleNamespace

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket
from nodebpy.types import InputVector

from ...blender.drivers import Read, drive
from ...blender.originals import noted
from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import Daylight
from ..lighting.heavens import angle_of, disc_of, fading, heavens_inputs, moon_lit, star_points
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import angle, as_vector, factor, number
from ..shared.warp import Warp
from .clouds import Clouds


class Sky(ShaderGroup):
    """A painted sky: light in ragged bands, drifting clouds, a sun, a moon and stars."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        count = number(tree, "Bands", 12, "Steps of light from the zenith to the sun", 2, 64)
        softness = factor(tree, "Softness", 0.12, "How far each band blends into the next")
        ragged = factor(tree, "Ragged", 0.4, "How far noise pushes the edges of the bands")
        cover = factor(tree, "Clouds", 0.3, "From a clear sky to an overcast one")
        punch = factor(tree, "Punch", 1, "Makes up for AgX, which mutes a sky. Unused in Standard")
        with tree.panel("Clouds and Wind", default_closed=True), s.Frame("Wind"):
            size = number(tree, "Cloud Size", 1, "Larger clouds are fewer", 0.1, 10)
            speed = number(tree, "Wind Speed", 1, "How fast the clouds drift", 0, 100)
            heading = angle(tree, "Heading", 90, "Where they go, clockwise from Y", -360, 360)
            seed = number(tree, "Seed", 0, "Another number gives other clouds", 0, 1000)
            blown = _bearing(heading) * (Clock().o.seconds * speed * -0.02)
            drift = blown + (seed + 2) * (3.7, 1.9, 0)
        with tree.panel("Colour by Brightness", default_closed=True):
            tip = "What bright bands gain, and dark ones lose"
            defaults = {"Hue": -0.006, "Saturation": 0.05, "Warmth": 0.06}
            shifts = {name: number(tree, name, defaults[name], tip, -1, 1) for name in defaults}
        with tree.panel("Sun, Moon and Stars", default_closed=True):
            sun_size, moon_size, phase, glow, stars = heavens_inputs(tree)
        with tree.panel("Fixed Sun", default_closed=True), s.Frame("The day, or a fixed sun"):
            day = _day_or_fixed(tree)

        punch = punch * _is_view_muted() * day.night.map_range(0, 1, 1, 0.2)
        view = s.TextureCoordinate().o.generated.normalize()
        with s.Frame("Light, in bands"):
            sunward = view.dot(day.sun_direction)
            off_sun, off_moon = angle_of(sunward), angle_of(view.dot(day.moon_direction))
            sun_up = day.sun_direction.z.map_range(-0.2, 0, 0, 1)
            halo = (fading(off_sun, 0.2) * sun_up + fading(off_moon, 0.11) * day.night) * glow * 1.9
            low = fading(view.z.max(0), sunward.map_range(-1, 1, 0.17, 0.26)) * 0.75
            light = low + halo * (1 - low)
            strokes: dict[str, InputVector] = {
                "Position": view * (1, 1, 7),
                "Scale": 3.5,
                "Detail": 4,
                "Roughness": 0.62,
            }
            light = Warp(Value=light, Amount=ragged * 0.09, **strokes).o.value
            level = Bands(Value=light, Count=count, Softness=softness).o.value
        with s.Frame("Colour by brightness"):
            direct = day.sun_light + day.moon_light * 0.45
            # Mixed in gamma space, blue and orange pass through rose and not grey.
            dark, pale, bright = (
                s.Gamma(colour, 0.5)
                for colour in (
                    day.sky_colour,
                    day.horizon_colour,
                    day.horizon_colour + direct * 0.5,
                )
            )
            paleness = level.map_range(0, 0.72, 0, 1)
            rose = (day.horizon_colour.x - day.horizon_colour.z).max(0) * paleness * (1 - paleness)
            colour = rose * (0.5, 0, 0.3) + paleness.mix.vector(dark, pale)
            colour = s.Gamma(level.map_range(0.72, 1, 0, 1).mix.color(colour, bright), 2)
            air = ShiftColour(Colour=colour, Amount=level.mul_add(2, -1), **shifts).o.colour
        with s.Frame("Sun, moon and stars"):
            whole_moon = disc_of(off_moon, moon_size)
            moon = whole_moon * moon_lit(view, day.moon_direction, moon_size, phase)
            points = star_points(view, stars) * (1 - whole_moon) * (1 - level)
            sun = (day.sun_light * 3 + (1, 0.8, 0.5)) * (disc_of(off_sun, sun_size) * sun_up)
            path = s.LightPath().o
            # Lamps give the sun's and moon's light, so only the camera sees their discs.
            bodies = (sun + (moon + points) * day.night * (1.5, 1.45, 1.2)) * path.is_camera_ray
        with s.Frame("Clouds"):
            source = (day.night > 0.8).mix.vector(day.sun_direction, day.moon_direction)
            cloud = Clouds(
                View=view, Light=source, Drift=drift, Cover=cover, Size=size, Softness=softness
            ).o
            shade = day.ambient_light * 0.65 + day.sky_colour * 0.25 + air * 0.2
            lit = day.ambient_light * 0.2 + day.horizon_colour * 0.55 + direct * (0.55 + halo * 0.6)
            paint = cloud.light.mix.color(
                shade * day.night.map_range(0, 1, 1, 0.4), lit * (punch * 0.9 + 1)
            )
            paint = view.z.map_range(0.12, 0, 0, 0.55).mix.color(paint, air)
            sky = cloud.cloud.mix.color(air + bodies, paint)
        with s.Frame("What each ray sees"):
            sky = view.z.map_range(0, -0.02, 0, 1).mix.color(sky, day.haze_colour)
            sky = as_vector(s.Gamma(sky, punch * 0.4 + 1)) * (punch * 0.9 + 1)
            is_seen = path.is_camera_ray.max(path.is_glossy_ray)
            shader = s.MixShader(is_seen, s.Background(day.ambient_light, 1), s.Background(sky, 1))
        shader >> tree.outputs.shader("Sky")


def _day_or_fixed(tree: ShaderTree) -> SimpleNamespace:
    """What `Daylight` gives, unless the sun is fixed."""
    tip = "Hold this sun and these colours, whatever the time of day"
    is_fixed = s.Math.multiply(
        tree.inputs.boolean("Fixed Sun", False, tip, is_panel_toggle=True), 1
    )
    azimuth = angle(tree, "Azimuth", -30, "Where the sun is, clockwise from Y", -360, 360)
    elevation = angle(tree, "Elevation", 12, "The sun's height above the horizon", -90, 90)
    sun = tree.inputs.color("Sunlight", (1, 0.7, 0.35, 1), "The light on the clouds")
    zenith = tree.inputs.color("Zenith", (0.08, 0.22, 0.6, 1), "The sky overhead")
    horizon = tree.inputs.color("Horizon", (0.95, 0.72, 0.45, 1), "The sky at the horizon")
    ambient = tree.inputs.color("Ambient", (0.25, 0.25, 0.42, 1), "The sky's light on the scene")
    fixed: dict[str, InputVector] = {
        "sun_direction": _bearing(azimuth) * elevation.cos() + elevation.sin() * (0, 0, 1),
        "sun_light": sun,
        "moon_light": (0, 0, 0),
        "sky_colour": zenith,
        "horizon_colour": horizon,
        "haze_colour": horizon,
        "ambient_light": ambient,
    }
    day, share = Daylight().o, is_fixed.o.value
    mixed = {name: share.mix.vector(getattr(day, name), own) for name, own in fixed.items()}
    return SimpleNamespace(
        moon_direction=day.moon_direction, night=day.night * (1 - share), **mixed
    )


def _is_view_muted() -> FloatSocket:
    """1 if the user's view transform mutes colours, as AgX does, and 0 if it is Standard.

    A look switches the scene to Standard and applies the user's transform in the compositor, so
    the driver also reads the setting as it was before the look.
    """
    muted = s.Value(0).o.value
    path = "view_settings.view_transform"
    reads = {"view": Read(None, path), "was_standard": Read(None, noted(path), 1)}
    drive(muted.socket, "default_value", -1, "view != 0 or not was_standard", **reads)
    return muted


def _bearing(heading: FloatSocket) -> VectorSocket:
    """The level unit vector at this angle clockwise from Y."""
    return s.CombineXYZ(heading.sin(), heading.cos(), 0).o.vector
