"""Mist, smoke and sparks as cards. Each one's place follows from the time, with no simulation."""

from bpy.types import Material
from nodebpy import geometry as g
from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor
from nodebpy.types import InputFloat

from ..group import GeometryTree, Modifier, ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import Daylight
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import factor, number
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

_DENSEST = 0.49
"""The highest alpha. From 0.5 up, Cycles writes a surface to the passes, and it gets an outline."""


class PuffPaint(ShaderGroup):
    """A ragged puff in bands, warm towards the sun and cool away from it."""

    class Outputs(SocketAccessor):
        colour: ColorSocket
        alpha: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        place, day = stored("place").vector, Daylight().o
        feather, bands = stored("feather").factor, stored("bands").factor
        with s.Frame("A disc, warped, that never reaches the card's edge"):
            where = place * (1, 1, 40) + Clock().o.seconds * (0, -0.06, 0.1)
            flat = place * (1, 1, 0)
            push: dict[str, InputFloat] = {
                "Amount": stored("ragged").factor * 0.55,
                "Scale": 1.5,
                "Detail": 2.5,
            }
            warped = Warp(Vector=flat, Position=where, **push).o.vector * (1, 1, 0)
            inside = (1 - warped.length() * 1.25).min((1 - flat.length()) * 2.5)
            body = inside / feather.map_range(0, 1, 0.05, 1)
            density = Bands(Value=body, Count=bands, Softness=feather * 0.7).o.value
        with s.Frame("Light"):
            source = day.night.mix.vector(day.sun_direction, day.moon_direction)
            seen = s.VectorTransform(source, convert_from="WORLD", convert_to="CAMERA").o.vector
            facing = warped.dot((seen * (1, 1, 0) + (0, 0.35, 0)).normalize())
            lit = Bands(Value=facing.mul_add(0.9, 0.55), Count=3, Softness=feather).o.value
            shade = day.ambient_light * 0.75 + day.haze_colour * 0.2
            light = shade + (day.sun_light + day.moon_light * 0.4) * lit.mul_add(0.62, 0.1)
            glow = stored("glow").factor
            light = glow.mix.vector(light, density.mul_add(0.8, 0.2) * glow.max(1) * (1, 1, 1))
            shift: dict[str, InputFloat] = {"Hue": 0.015, "Value": 0.08, "Amount": place.z}
            colour = ShiftColour(Colour=light * stored("colour").vector, **shift).o.colour
        colour >> tree.outputs.color("Colour")
        density * stored("opacity").factor.min(1) * _DENSEST >> tree.outputs.float("Alpha")


def _material() -> Material:
    with s.material("RP Soft Particles", clear=True) as built:
        paint = PuffPaint().o
        soft_outputs(
            paint.alpha,
            stored("fade").factor,
            lambda fade: s.MixShader(
                paint.alpha * fade, s.TransparentBSDF(), s.Emission(paint.colour, 1)
            ),
        )
    return card_material(built.material, "soft_particles")


class SoftParticles(Modifier):
    """Cards that rise from a mesh, face the camera and fade where they meet a surface."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        source = given.geometry("Source")
        count = given.integer("Count", 36, "How many live at once", min_value=1, max_value=1000)
        size = distance(tree, "Size", 1.3, "A card's height when it is born")
        colour = given.color("Colour", (0.95, 0.97, 1, 1), "Before the day's light falls on it")
        opacity = factor(tree, "Opacity", 0.45, "Of each card. At 1 it hides about half")
        fade = distance(tree, "Fade Distance", 0.45, "Cards fade this near to a surface")
        with given.panel("Motion", default_closed=True):
            life = number(tree, "Life", 12, "Seconds from a card's birth to its end", 0.05, 1000)
            tip = "In the world, each second"
            velocity = given.vector("Velocity", (0.12, 0, 0.03), tip, subtype="VELOCITY")
            swirl = distance(tree, "Swirl", 0.2, "How far cards wander from their course")
            growth = number(tree, "Growth", 1.5, "A card's last size over its first", 0, 100)
            area = factor(tree, "Area", 1, "The share of the mesh's width that they start from")
            seed = given.integer("Seed", 0, "Another number gives other cards", min_value=0)
        with given.panel("Paint", default_closed=True):
            stretch = number(tree, "Stretch", 2.4, "A card's width over its height", 0.05, 20)
            bands = number(tree, "Bands", 4, "Steps from a card's edge to its middle", 2, 64)
            ragged = factor(tree, "Ragged", 0.55, "How far noise pushes its edge")
            feather = factor(tree, "Feather", 0.7, "From a crisp puff to a soft one")
            glow = number(tree, "Glow", 0, "Its own light. From 1 up it ignores the day", 0, 100)

        view = active_view()
        cards, corner, card = blank_cards(count, 2)
        with g.Frame("Each card is born again when its life ends"):
            lives = g.SceneTime().o.seconds / life + card / count
            age, key = lives.fraction(), lives.floor().to_integer() * 1000 + card
            luck = random_vector(key, seed, 0)
        with g.Frame("Its course"):
            start = SpotOnMesh(Mesh=source, Place=random_vector(key, seed, 1) * area).o.spot
            wander = (
                random_vector(key, seed, 2) * (age * 6) + random_vector(key, seed, 3) * 3
            ).sin()
            middle = start.transform(view.to_world) + velocity * (age * life)
            middle = middle + wander * (swirl * age.sqrt())
        with g.Frame("All cards are parallel, which the soft edge needs in Cycles"):
            half = size * age.mix.float(1, growth) * luck.x.mul_add(0.15, 0.5)
            offset = (corner * g.CombineXYZ(stretch, 1, 0).o.vector * half).rotate(view.rotation)
            # Cards born on one line would otherwise lie in one plane.
            back = g.RotateVector((0, 0, 1), view.rotation).o.vector
            place = middle + offset + back * (luck.y * half * 0.1)
        with g.Frame("It fades in and out, and before it reaches the lens"):
            shown = age.map_range(0, 0.12, 0, 1) * age.map_range(0.5, 1, 1, 0)
            shown = shown * (view.location - middle).dot(back).map_range(0, half * 2, 0, 1)
        cards = with_material(
            cards,
            _material(),
            place=corner + luck.z * (0, 0, 1),
            colour=colour,
            opacity=opacity * shown,
            fade=fade,
            bands=bands,
            ragged=ragged,
            feather=feather,
            glow=glow,
        )
        with g.Frame("EEVEE draws faces in order, so the far ones go first"):
            cards = g.SetPosition(cards, position=place)
            cards = g.SortElements(
                cards, sort_weight=g.Position().o.position.dot(back), domain="FACE"
            )
        own = g.TransformGeometry(cards, "Matrix", transform=view.to_world.invert())
        own >> tree.outputs.geometry("Cards")
