"""Grey materials that render without noise at one sample.

Cycles is noisy wherever it has to choose between lights. So each surface gets one real light at
most, and the pools under a row of lamps are painted into the material by position.
"""

from typing import NamedTuple

from bpy.types import Material, NodeSocket
from mathutils import Color

from ..blender.tree_builder import TreeBuilder
from .shading import diffuse, emission, finish, map_range, new_material, position

# The darkest that a surface gets. Looks read this tone as solid ink.
SHADOW = 0.1
_WHITE = (1, 1, 1)


class Pools(NamedTuple):
    """A row of soft ovals of light along Y."""

    centre: tuple[float, float, float]
    radii: tuple[float, float, float]
    spacing: float
    core: float  # the share of each radius that is fully lit


class Glow(NamedTuple):
    """Soft light from a place, which casts no shadows. It repeats along Y."""

    place: tuple[float, float, float]
    reach: float
    spacing: float = 100


def linear(tone: float) -> float:
    """The amount of light that is displayed as this tone."""
    return Color((tone, tone, tone)).from_srgb_to_scene_linear().r


def grey(tone: float) -> tuple[float, float, float, float]:
    light = linear(tone)
    return light, light, light, 1


def glowing(
    name: str, tone: float, *, pools: Pools | None = None, dark: float = SHADOW
) -> Material:
    """Shows its tone whatever the lighting, fading to `dark` outside the pools."""
    material, builder = new_material(name, grey(tone))
    strength = _pooled(builder, pools, linear(dark), linear(tone)) if pools else linear(tone)
    return finish(material, builder, None, emission(builder, _WHITE, strength))


def matte(name: str, tone: float, *, pools: Pools | None = None, dark: float = SHADOW) -> Material:
    """Takes light and shadow: `tone` is its colour and `dark` what it shows when unlit."""
    material, builder = new_material(name, grey(tone))
    colour = _pooled(builder, pools, 0, linear(tone)) if pools else grey(tone)
    fill = emission(builder, _WHITE, linear(dark))
    return finish(material, builder, diffuse(builder, colour), fill)


def soft(name: str, tone: float, shade: tuple[float, float], glow: Glow) -> Material:
    """Matte. Unlit, it runs from the first tone of `shade` to the second as it nears the glow."""
    material, builder = new_material(name, grey(tone))
    offset = _offset_from_nearest(builder, glow.place, glow.spacing)
    normal = builder.add("ShaderNodeNewGeometry").outputs["Normal"]
    cosine = builder.vector_math("DOT_PRODUCT", builder.vector_math("NORMALIZE", offset), normal)
    facing = map_range(builder, cosine, 0.7, -0.8)
    near = map_range(builder, builder.vector_math("LENGTH", offset), 0, glow.reach, 1, 0)
    share = builder.math("MULTIPLY", facing, near)
    light = _even_fade(builder, share, (0, 1), (linear(shade[0]), linear(shade[1])))
    return finish(material, builder, diffuse(builder, grey(tone)), emission(builder, _WHITE, light))


def _offset_from_nearest(
    builder: TreeBuilder, first: tuple[float, ...], spacing: float
) -> NodeSocket:
    """To the surface from the nearest of a row of places along Y."""
    offset = builder.vector_math("SUBTRACT", position(builder), first)
    cell = (100, spacing / 2, 100)
    return builder.vector_math("WRAP", offset, cell, [-extent for extent in cell])


def _pooled(builder: TreeBuilder, pools: Pools, outside: float, inside: float) -> NodeSocket:
    nearest = _offset_from_nearest(builder, pools.centre, pools.spacing)
    distance = builder.vector_math("LENGTH", builder.vector_math("DIVIDE", nearest, pools.radii))
    return _even_fade(builder, distance, (pools.core, 1), (inside, outside))


def _even_fade(
    builder: TreeBuilder, value: NodeSocket, span: tuple[float, float], lights: tuple[float, float]
) -> NodeSocket:
    """Fading the square root of the light and squaring it again looks even to the eye."""
    root = map_range(builder, value, *span, *(light**0.5 for light in lights))
    return builder.math("MULTIPLY", root, root)
