"""Edges in a surface's own colour, inked on their darker side.

A pixel is inked where it is darker than its surroundings: a difference of Gaussians. So lashes and
lettering come out solid and in their own shape, and not with a line on each side. Soft changes of
colour give nothing.
"""

from ...pixel import Scalar, Vector, blur, dot, function, maximum, ramp, rgba, sqrt, vector
from ..distance import gap_unit, nearness
from ..frame import Frame


@function
def perceived(colour: Vector) -> Vector:
    """Linear colour, bent so that equal steps look alike."""
    return vector(sqrt(colour.x), sqrt(colour.y), sqrt(colour.z))


@function
def darkening(here: Vector, around: Vector) -> Scalar:
    """On a sharp edge, about the size of its step. Dark colours and changes of hue count too."""
    less = maximum(around - here, 0)
    mixed = dot(less, vector(0.2, 0.3, 0.1)) + maximum(less.x, less.y, less.z) * 0.4
    return mixed / (dot(around, vector(0.035, 0.055, 0.02)) + 0.08)


@function
def on_one_surface(colour: Vector, near: Scalar, span: Scalar, radius: Scalar) -> Scalar:
    """The darkening, except beside a gap in depth, where a contour parts the two colours."""
    around = blur(rgba(colour, near), radius)
    gap = abs(around.alpha - near) * gap_unit(span, maximum(around.alpha, near))
    return darkening(blur(colour, radius * 0.5), around.rgb) * (1 - ramp(0.002, 0.008, gap))


def colour_edges(frame: Frame, width: Scalar) -> Scalar:
    colour, radius = perceived(frame.surface_colour), maximum(width * 3, 3)
    return on_one_surface(colour, nearness(frame), frame.camera_span, radius)
