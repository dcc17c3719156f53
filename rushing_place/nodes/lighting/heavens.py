"""The sun, moon and stars, as any sky draws them."""

import math
from typing import Any

from nodebpy import shader as s

from ..shared.sockets import factor


def heavens_inputs(tree: Any) -> tuple[Any, ...]:
    angle = {"min_value": 0, "max_value": math.radians(40), "subtype": "ANGLE"}
    return (
        tree.inputs.float("Sun Size", math.radians(4), "The disc's width", **angle),
        tree.inputs.float("Moon Size", math.radians(4.5), "The disc's width", **angle),
        factor(tree, "Moon Phase", 0.35, "From new at 0 to full at 1"),
        factor(tree, "Glow", 0.5, "The halo round the sun and the moon"),
        factor(tree, "Stars", 0.5, "How many stars come out at night"),
    )


def moon_lit(view: Any, moon: Any, size: Any, phase: Any) -> Any:
    """0 within the disc of shade that leaves a crescent."""
    aside = s.VectorMath.add(moon.cross((0.3, 0.3, 1)).normalize(), (0, 0, 0.4)).o.vector
    shade = (moon + aside * (phase * size)).normalize()
    return 1 - disc_of(angle_of(view.dot(shade)), size)


def star_points(view: Any, amount: Any) -> Any:
    cells: Any = s.VoronoiTexture(vector=view, scale=70).o
    brightness = (cells.color.r - 1 + amount).max(0)
    return cells.distance.map_range(0.16, 0.04, 0, 3) * brightness * view.z.map_range(0, 0.25, 0, 1)


def angle_of(cosine: Any) -> Any:
    return s.Math.arccosine(cosine.min(1)).o.value


def fading(distance: Any, reach: Any) -> Any:
    return s.Math.exponent(distance / reach * -1).o.value


def disc_of(off_centre: Any, width: Any) -> Any:
    return off_centre.map_range(width * 0.5, width * 0.47, 0, 1)
