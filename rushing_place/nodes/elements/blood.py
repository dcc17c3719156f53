from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket
from nodebpy.types import InputFloat

from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..lighting.daylight import Daylight
from ..materials.lamp import sky_light
from ..shared.bands import Bands
from ..shared.plain_shader import PlainShader
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import as_vector, factor, number
from ..shared.warp import Warp
from .mesh_bounds import MeshBounds, in_object

_BY_PLACE, _BY_HEIGHT = 2.3, 60
"""How far a metre moves the noise: sideways, and up. Lifting a stain by 1 cm gives a new one."""
_SPLASH_SECONDS = 0.12
_HIGHLIGHT = (0.5, 0.42, 0.42)


class Blood(ShaderGroup):
    """A stain with splashes and drops, different at every position and height."""

    is_offered = True

    def _build_group(self, tree: ShaderTree) -> None:
        thin = tree.inputs.color("Thin", (0.42, 0.008, 0.012, 1), "The colour at the edge")
        thick = tree.inputs.color("Thick", (0.13, 0.002, 0.008, 1), "The colour where it pools")
        count = tree.inputs.integer("Bands", 3, "Steps of thickness", min_value=2, max_value=16)
        size = factor(tree, "Pool", 0.5, "The size of the pool")
        splash = factor(tree, "Splash", 0.6, "The length of the fingers around it")
        drops = factor(tree, "Drops", 0.6, "How many drops lie around it")
        wet = factor(tree, "Wet", 0.7, "Gloss and highlights. At 0 it is dry and brown")
        with tree.panel("Variation", default_closed=True), s.Frame("Its own part of the noise"):
            seed = _seed(tree)
        with tree.panel("Timing", default_closed=True), s.Frame("Timing"):
            landed, grown = _timing(tree)
        with tree.panel("Surface", default_closed=True), s.Frame("From the stain's middle"):
            base = tree.inputs.color("Base Colour", (0.8, 0.8, 0.8, 1), "A solid mesh's own colour")
            tip = "One stain and nothing around it, as on a plane, even if the mesh is bent"
            bounds = MeshBounds().o
            is_decal = bounds.is_flat.max(tree.inputs.boolean("Decal", False, tip))
            spots = s.VoronoiTexture(bounds.place + seed, scale=0.9).o
            offset = is_decal.mix.vector(bounds.place + seed - spots.position, bounds.place)
            offset = offset.scale(1 / landed.max(0.01))
        with s.Frame("A pool with lobes and fingers"):
            bent = Warp(Vector=offset, Position=offset + seed, Amount=0.11, Scale=1.5, Detail=1)
            way, out = offset.normalize(), bent.o.vector.length()
            rays = Warp(Position=way.mul_add(1 - out * 0.12, seed), Amount=1, Scale=3.1, Detail=0)
            lobes = Warp(Position=way + seed, Amount=1, Scale=0.9, Detail=0).o.value
            pool = size * grown * lobes.mul_add(0.3, 0.78) - out
            fingers = rays.o.value.smooth_max(0, 0.3) ** 1.8 * splash * lobes.mul_add(0.3, 0.55)
            body = pool + fingers
        with s.Frame("Drops, finer further out, which run into it"):
            stain = body
            for scale, reach in ((4.2, 0.4), (10, 0.6)):
                cells = s.VoronoiTexture(bent.o.vector + seed, scale=scale).o
                chance = (cells.color.r + drops - is_decal.mix.float(1, 0.75)).clamp(0, 0.6)
                radius = chance * body.map_range(-reach, -0.05, 0.2, 0.9)
                stain = stain.smooth_max((radius - cells.distance) / scale, 0.025)
            stain = stain - offset.length().map_range(0.82, 0.98, 0, 0.3) ** 2 * 4
        with s.Frame("Colour by thickness"):
            depth = Warp(Value=pool * 2.6, Position=offset + seed, Amount=0.2, Scale=2.6, Detail=1)
            level = Bands(Value=depth.o.value + 0.15, Count=count).o.value
            dry: dict[str, InputFloat] = {
                "Hue": 0.025,
                "Saturation": -0.08,
                "Value": -0.5,
                "Amount": (1 - wet) ** 3,
            }
            colour = ShiftColour(Colour=level.mix.color(thin, thick), **dry).o.colour
        with s.Frame("A painted highlight on the side towards the sun or moon"):
            sunward = in_object(sky_light(Daylight().o)[0]).normalize().dot(way)
            width = (sunward + rays.o.value * 0.25).map_range(0.3, 0.9, 0, 0.018) * wet
            shine = (pool - 0.055).abs() < width
            colour = (shine * 0.6).mix.color(colour, as_vector(thin) + _HIGHLIGHT)
        cover = (stain > 0) * (landed > 0)
        plain = PlainShader(thin)
        shader = s.PrincipledBSDF(
            base_color=cover.mix.color(base, colour),
            roughness=(cover * wet).map_range(0, 1, 0.7, 0.15),
            specular_ior_level=0.08,
            alpha=cover.max(1 - is_decal),
        )
        plain.output_with(tree, shader)


def _seed(tree: ShaderTree) -> VectorSocket:
    own = number(tree, "Seed", 0, "Gives other stains in the same places", 0, 1000)
    by_place = factor(tree, "By Position", 1, "Set both to 0 on a stain that moves")
    by_height = factor(tree, "By Height", 1, "How much lifting the object changes its stain")
    location = s.ObjectInfo().o.location
    seed = (location * (_BY_PLACE, _BY_PLACE, 0)).scale(by_place)
    lift = (location.z * by_height).mul_add(_BY_HEIGHT, own * 3.7)
    seed = seed + s.CombineXYZ(0.37, 0.61, lift).o.vector
    # Far from the origin, floats are too coarse for small drops.
    return seed.wrap((-500, -500, -500), (500, 500, 500))


def _timing(tree: ShaderTree) -> tuple[FloatSocket, FloatSocket]:
    """How far the splash has flown and how far the pool has spread, each up to 1."""
    tip = "The frame on which it lands. At 0 it is there from the start"
    start = tree.inputs.integer("Start Frame", 0, tip, min_value=0, max_value=1_000_000)
    seep = number(tree, "Seep Time", 4, "Seconds for which the pool goes on spreading", 0, 1000)
    clock = Clock().o
    age = (clock.frame - start + 1) * clock.seconds / clock.frame
    landed = (age / _SPLASH_SECONDS).clamp().sqrt().max(start < 0.5)
    return landed, 1 - (1 - age / seep.max(1e-4)).clamp() ** 2 * 0.15
