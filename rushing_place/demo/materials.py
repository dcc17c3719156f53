"""Materials that render without noise at one sample.

Cycles is noisy wherever it has to choose between lights. So each surface gets one real light at
most. What would fill its shade is painted on: a share of its colour glows, and the rest is lit.
The two add up to one flat colour, so a look still tells that colour from the light.
"""

from typing import NamedTuple

from bpy.types import Material, NodeSocket

from ..blender.colours import colour_light
from ..blender.tree_builder import TreeBuilder, Wire
from .shading import diffuse, emission, finish, map_range, new_material, position

BLACK, WHITE = "#000000", "#ffffff"


class Pools(NamedTuple):
    """A row of soft ovals along Y, outside which a colour fades."""

    centre: tuple[float, float, float]
    radii: tuple[float, float, float]
    spacing: float
    core: float  # the share of each radius that has the full colour
    outside: float = 0  # the share of the colour that is left beyond them


class Glow(NamedTuple):
    """Soft light from a place, which casts no shadows. It repeats along Y."""

    place: tuple[float, float, float]
    reach: float
    fills: tuple[float, float]  # far from it, and close by
    spacing: float = 100


def glowing(name: str, code: str, pools: Pools | None = None) -> Material:
    """Shows its colour whatever the lighting."""
    material, builder = new_material(name, colour_light(code))
    return finish(material, builder, None, emission(builder, _colour(builder, code, pools)))


def matte(name: str, code: str, fill: float | Glow, pools: Pools | None = None) -> Material:
    """Takes light and shadow. `fill` is the light in its shade, from 0 to 1."""
    material, builder = new_material(name, colour_light(code))
    colour = _colour(builder, code, pools)
    share = _glow(builder, fill) if isinstance(fill, Glow) else fill
    lit = diffuse(builder, _scaled(builder, colour, builder.math("SUBTRACT", 1, share)))
    return finish(material, builder, lit, emission(builder, colour, share))


def _colour(builder: TreeBuilder, code: str, pools: Pools | None) -> Wire:
    if pools is None:
        return colour_light(code)
    nearest = _offset_from_nearest(builder, pools.centre, pools.spacing)
    distance = builder.vector_math("LENGTH", builder.vector_math("DIVIDE", nearest, pools.radii))
    share = _even_fade(builder, distance, (pools.core, 1), (1, pools.outside))
    return _scaled(builder, colour_light(code), share)


def _scaled(builder: TreeBuilder, colour: Wire, share: NodeSocket) -> NodeSocket:
    return builder.vector_math("MULTIPLY", colour, share)


def _glow(builder: TreeBuilder, glow: Glow) -> NodeSocket:
    offset = _offset_from_nearest(builder, glow.place, glow.spacing)
    normal = builder.add("ShaderNodeNewGeometry").outputs["Normal"]
    cosine = builder.vector_math("DOT_PRODUCT", builder.vector_math("NORMALIZE", offset), normal)
    facing = map_range(builder, cosine, 0.7, -0.8)
    near = map_range(builder, builder.vector_math("LENGTH", offset), 0, glow.reach, 1, 0)
    return _even_fade(builder, builder.math("MULTIPLY", facing, near), (0, 1), glow.fills)


def _offset_from_nearest(
    builder: TreeBuilder, first: tuple[float, ...], spacing: float
) -> NodeSocket:
    """To the surface from the nearest of a row of places along Y."""
    offset = builder.vector_math("SUBTRACT", position(builder), first)
    cell = (100, spacing / 2, 100)
    return builder.vector_math("WRAP", offset, cell, [-extent for extent in cell])


def _even_fade(
    builder: TreeBuilder, value: NodeSocket, span: tuple[float, float], lights: tuple[float, float]
) -> NodeSocket:
    """Fading the square root of the light and squaring it again looks even to the eye."""
    root = map_range(builder, value, *span, *(light**0.5 for light in lights))
    return builder.math("MULTIPLY", root, root)
