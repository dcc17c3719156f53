"""Rays of light as quads that turn about their length to face the camera."""

from bpy.types import Material
from nodebpy import geometry as g
from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor, VectorSocket
from nodebpy.types import InputGeometry

from ...blender.drivers import Read, drive, scene_path
from ..group import GeometryGroup, GeometryTree, Modifier, ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import AFTERNOON_SUN, Daylight
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import angle, as_vector, factor, number
from ..shared.warp import Warp
from .air_cards import (
    SpotOnMesh,
    active_view,
    blank_cards,
    card_material,
    distance,
    random_vector,
    stored,
    with_material,
)
from .soft_edge import soft_outputs


class ShaftPaint(ShaderGroup):
    """The light that one ray adds: streaks in bands, which die away at both ends."""

    class Outputs(SocketAccessor):
        colour: ColorSocket
        strength: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        place, day = stored("place").vector, Daylight().o
        with s.Frame("Streaks"):
            time = Clock().o.seconds * stored("shimmer").factor
            where = s.CombineXYZ(place.x * 1.1, place.y * 0.07, place.z * 50 + time * 0.25)
            across = 1 - place.x * place.x
            streak = Warp(Value=0.55, Position=where, Amount=0.45, Scale=1.3, Detail=1.5).o.value
            level = Bands(Value=across * streak, Count=stored("bands").factor, Softness=0.6).o.value
        with s.Frame("Soft ends"):
            ends = place.y.map_range(-1, -0.55, 0, 1, interpolation_type="SMOOTHSTEP")
            ends = ends * place.y.map_range(-0.3, 1, 1, 0, interpolation_type="SMOOTHSTEP")
        with s.Frame("Colour"):
            sky = day.sun_light + day.moon_light * 0.45
            light = (
                stored("follows_sun").factor.mix.vector((1, 1, 1), sky) * stored("colour").vector
            )
            colour = ShiftColour(Colour=light, Warmth=0.3, Amount=(1 - level) * (1 - day.night))
        as_vector(colour.o.colour) >> tree.outputs.color("Colour")
        level * ends * stored("strength").factor >> tree.outputs.float("Strength")


def _material() -> Material:
    with s.material("RP Light Shaft", clear=True) as built:
        paint = ShaftPaint().o
        soft_outputs(
            paint.strength,
            stored("fade").factor,
            lambda fade: s.AddShader(
                s.TransparentBSDF(), s.Emission(paint.colour, paint.strength * fade)
            ),
        )
    return card_material(built.material, "light_shaft")


class SkyLightWay(GeometryGroup):
    """The way that the light of the day's sun travels, or of its moon once the sun has set."""

    class Outputs(SocketAccessor):
        direction: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        towards = g.CombineXYZ()
        for axis, afternoon in enumerate(AFTERNOON_SUN):
            read = Read(None, scene_path("sun_direction", axis), afternoon)
            drive(towards.i[axis].socket, "default_value", -1, "sun", sun=read)
        sun = towards.o.vector
        (sun.z < 0).switch.vector(sun * -1, sun) >> tree.outputs.vector("Direction")


class LightShaft(Modifier):
    """Rays through a mesh, from the sun or a light. They are soft quads, with no volume."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        opening = given.geometry("Opening")
        lamp = given.object(
            "Light", description="What the rays come from. With none, the day's sun"
        )
        is_parallel = given.boolean("Parallel", description="Follow the light's aim, not its place")
        colour = given.color("Colour", (1, 0.9, 0.7, 1), "Multiplies the day's sunlight")
        strength = number(tree, "Strength", 0.24, "The light that each ray adds", 0, 100)
        length = distance(tree, "Length", 9, "From one soft end to the other")
        width = distance(tree, "Width", 0.65, "Of a middling ray")
        with given.panel("Rays", default_closed=True):
            count = given.integer("Count", 8, "How many quads", min_value=1, max_value=200)
            spread = angle(tree, "Spread", 3, "How far they fan out", 0, 60)
            slide = factor(tree, "Slide", 0.76, "At 0 rays start at the mesh, and at 1 end there")
            seed = given.integer("Seed", 0, "Another number gives other rays", min_value=0)
        with given.panel("Paint", default_closed=True):
            bands = number(tree, "Bands", 4, "Steps of light across a ray", 2, 64)
            shimmer = number(tree, "Shimmer", 1, "How fast the streaks change", 0, 100)
            fade = distance(tree, "Fade Distance", 0.5, "Rays fade this near to a surface")

        view = active_view()
        cards, corner, card = blank_cards(count, 6)
        with g.Frame("Where each ray passes, and which way"):
            spot = SpotOnMesh(Mesh=opening, Place=random_vector(card, seed, 0)).o.spot
            spot = spot.transform(view.to_world)
            source = g.ObjectInfo(lamp).o
            has_lamp, sky = source.scale.length() > 0, SkyLightWay().o.direction
            aim = g.RotateVector((0, 0, -1), source.rotation).o.vector

            def direction_at(point: VectorSocket) -> VectorSocket:
                from_lamp = is_parallel.switch.vector(point - source.location, aim)
                return has_lamp.switch.vector(sky, from_lamp).normalize()

            middle = view.to_world.translation
            way = (
                direction_at(spot) + random_vector(card, seed, 1) * (spread.tan() * 0.5)
            ).normalize()
        with g.Frame("Its quad"):
            luck = random_vector(card, seed, 2)
            own_length, share = length * luck.x.mul_add(0.15, 1), corner.y.mul_add(0.5, 0.5)
            point = spot + way * (own_length * (share - slide))
            near = point.distance(source.location) / (spot.distance(source.location) + length / 2)
            broad = width * luck.y.mul_add(0.65, 1) + share * length * spread.tan()
            broad = broad * (has_lamp & ~is_parallel).switch.float(1, near)
            back = g.RotateVector((0, 0, 1), view.rotation).o.vector
            side = way.cross(view.lens.is_orthographic.switch.vector(view.location - spot, back))
            to_eye = view.lens.is_orthographic.switch.vector(view.location - point, back)
            place = point + side.normalize() * (corner.x * broad / 2)
        with g.Frame("Rays fade when seen end on, and as the sun gives way to the moon"):
            seen = way.cross(to_eye.normalize()).length().map_range(0.05, 0.35, 0, 1)
            seen = seen * has_lamp.switch.float(sky.z.map_range(0, -0.06, 0, 1), 1)
        cards = with_material(
            cards,
            _material(),
            place=corner + luck.z * (0, 0, 1),
            colour=colour,
            strength=strength * seen,
            follows_sun=~has_lamp,
            bands=bands,
            shimmer=shimmer,
            fade=fade,
        )
        cards = g.SetPosition(cards, position=place.transform(view.to_world.invert()))
        with g.Frame("Handles"):
            axis = direction_at(middle).transform_direction(view.to_world.invert())
            across = axis.cross((0.01, 0, 1)).normalize()
            outwards = (slide > 0.5).switch.float(1 - slide, -slide)
            handles: list[g.LinearGizmo | g.DialGizmo] = [
                g.LinearGizmo(length, axis * (length * outwards), axis * outwards.sign()),
                g.LinearGizmo(width, across * width, across, draw_style="BOX"),
                g.DialGizmo(spread, up=axis, color_id="SECONDARY"),
            ]
        parts: list[InputGeometry] = [cards, *(handle.o.transform for handle in handles)]
        g.JoinGeometry(parts) >> tree.outputs.geometry("Rays")
