"""Coordinates for marks that follow form, with no seam.

A line is where a plane cuts the surface in its rest position, so it can only turn sharply at a
crease. The planes are oblique, since floors and walls usually follow their object's axes.
"""

from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    cos,
    dot,
    function,
    length,
    mix,
    rgba,
    sin,
    switch,
    vector,
)
from .anchors import (
    Chart,
    camera_chart,
    exact_chart,
    flattened_chart,
    lacks_rest,
    quick_chart,
    redrawn,
)
from .frame import Frame

# Right, up and toward the viewer, for one who looks at a model's front from above and to one side.
_OBLIQUE = vector(0.916, 0.401, 0), vector(-0.192, 0.44, 0.877), vector(0.352, -0.803, 0.48)
EXACT_EDGES_TIP = "Keep marks true up to silhouettes. Off is quicker, and as good under an outline"


class Layer(NamedTuple):
    """A pixel among parallel lines."""

    place: Vector  # across the lines, and along them
    slope: Scalar  # how much the first of those changes in a pixel
    normal: Vector  # the direction on screen in which it does so


def surface_place(frame: Frame) -> Rgba:
    """Alpha is 0 where it is a rest position, and 1 where it is flat, as in the sky."""
    return rgba(mix(frame.rest, camera_chart(frame).place, lacks_rest(frame)), lacks_rest(frame))


def anchor_places(frame: Frame, density: Scalar) -> tuple[Rgba, Rgba, Rgba]:
    return rgba(frame.place(density), 1), rgba(camera_chart(frame).place, 1), surface_place(frame)


def chart_of(frame: Frame, place: Vector, exact_edges: Scalar | None) -> Chart:
    """Unless a parameter turns them off, its steps are right up to a silhouette."""
    chart = exact_chart(frame, place)
    if exact_edges is not None:
        pairs = zip(quick_chart(frame, place)[1:], chart[1:], strict=True)
        chart = Chart(place, *(switch(exact_edges, *pair) for pair in pairs))
    return redrawn(frame, chart)


@function
def seen_obliquely(place: Vector, is_flat: Scalar) -> Vector:
    """A rest position on axes that no floor or wall follows. A flat place stays as it is."""
    return mix(vector(*(dot(place, axis) for axis in _OBLIQUE)), place, is_flat)


def form_chart(frame: Frame, anchored: Rgba, exact_edges: Scalar | None = None) -> Chart:
    return chart_of(frame, seen_obliquely(anchored.rgb, anchored.alpha), exact_edges)


@function
def layer_on(place: Vector, across: Vector, upward: Vector, turn: Scalar, lean: Scalar) -> Layer:
    """Lines that follow one another at an angle on a chart, whose planes lean toward the viewer."""
    normal, course = vector(cos(turn), sin(turn), lean), vector(sin(turn), -cos(turn))
    change = vector(dot(across, normal), dot(upward, normal))
    slope = length(change)
    return Layer(vector(dot(place, normal), dot(place, course)), slope, change / slope)


def flat_chart(frame: Frame, anchored: Rgba, exact_edges: Scalar | None = None) -> Chart:
    """Two coordinates with little stretch, which change where a surface turns to another axis."""
    return flattened_chart(*chart_of(frame, anchored.rgb, exact_edges), anchored.alpha)
