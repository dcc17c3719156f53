"""Edges in a surface's own colour, inked on their darker side.

A pixel is inked where it is darker than its surroundings: a difference of Gaussians. So lashes and
lettering come out solid and in their own shape, and not with a line on each side. Soft changes of
colour give nothing.
"""

from ...pixel import Rgba, Scalar, Vector, blur, function, maximum, ramp, rgba, sqrt, vector
from ..distance import gap_unit, nearness
from ..frame import Frame


@function
def perceived(colour: Vector, near: Scalar) -> Rgba:
    """Linear colour, bent so that equal steps look alike, with the nearness for alpha."""
    return rgba(vector(sqrt(colour.x), sqrt(colour.y), sqrt(colour.z)), near)


@function
def darkening(here: Rgba, around: Rgba) -> Scalar:
    """On a sharp edge, about the size of its step. Dark colours and changes of hue count too."""
    red, green, blue = (
        maximum(getattr(around.rgb, part) - getattr(here.rgb, part), 0) for part in "xyz"
    )
    mixed = red * 0.2 + green * 0.3 + blue * 0.1 + maximum(red, green, blue) * 0.4
    return mixed / (around.rgb.x * 0.035 + 0.08 + around.rgb.y * 0.055 + around.rgb.z * 0.02)


def colour_edges(frame: Frame, width: Scalar) -> Scalar:
    """The darkening, except beside a gap in depth, where a contour parts the two colours."""
    near, radius = nearness(frame), maximum(width * 3, 3)
    colour = perceived(frame.surface_colour, near)
    around = blur(colour, radius)
    gap = abs(around.alpha - near) * gap_unit(frame.camera_span, maximum(around.alpha, near))
    return darkening(blur(colour, radius * 0.5), around) * (1 - ramp(0.002, 0.008, gap))
