"""The sun, moon and stars, as any sky draws them."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, VectorSocket
from nodebpy.types import InputFloat

from ..group import ShaderTree
from ..shared.sockets import angle, factor


def heavens_inputs(tree: ShaderTree) -> tuple[FloatSocket, ...]:
    return (
        angle(tree, "Sun Size", 4, "The disc's width", 0, 40),
        angle(tree, "Moon Size", 4.5, "The disc's width", 0, 40),
        factor(tree, "Moon Phase", 0.35, "From new at 0 to full at 1"),
        factor(tree, "Glow", 0.5, "The halo round the sun and the moon"),
        factor(tree, "Stars", 0.5, "How many stars come out at night"),
    )


def moon_lit(
    view: VectorSocket, moon: VectorSocket, size: FloatSocket, phase: FloatSocket
) -> FloatSocket:
    """1 on the moon's lit side, and 0 within a disc that is offset from it to leave a crescent."""
    aside = s.VectorMath.add(moon.cross((0.3, 0.3, 1)).normalize(), (0, 0, 0.4)).o.vector
    shade = (moon + aside * (phase * size)).normalize()
    return 1 - disc_of(angle_of(view.dot(shade)), size)


def star_points(view: VectorSocket, amount: FloatSocket) -> FloatSocket:
    cells = s.VoronoiTexture(vector=view, scale=70).o
    brightness = (cells.color.r - 1 + amount).max(0)
    return cells.distance.map_range(0.16, 0.04, 0, 3) * brightness * view.z.map_range(0, 0.25, 0, 1)


def angle_of(cosine: FloatSocket) -> FloatSocket:
    return s.Math.arccosine(cosine.min(1)).o.value


def fading(distance: FloatSocket, reach: InputFloat) -> FloatSocket:
    """From 1 at no distance, falling exponentially to about a third at `reach`."""
    return s.Math.exponent(distance / reach * -1).o.value


def disc_of(off_centre: FloatSocket, width: FloatSocket) -> FloatSocket:
    """1 inside a disc of this angular width, given the angle from its centre."""
    return off_centre.map_range(width * 0.5, width * 0.47, 0, 1)
