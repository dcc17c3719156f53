"""Coordinates for marks that follow form, with no seam.

A line is where a plane cuts the surface in its rest position, so it can only turn sharply at a
crease. The planes are oblique, since floors and walls usually follow their object's axes.
"""

from typing import NamedTuple

from ..pixel import Rgba, Scalar, Vector, dot, function, mix, rgba, sqrt, vector
from .anchors import Chart, camera_chart, change_either_side, facing_chart, is_sky
from .frame import Frame

# Right, up and toward the viewer, for one who looks at a model's front from above and to one side.
_AXES = vector(0.916, 0.401, 0), vector(-0.192, 0.44, 0.877), vector(0.352, -0.803, 0.48)


class Coordinate(NamedTuple):
    """One number, and how it changes over one pixel's height across the frame and up it."""

    place: Scalar
    change: Vector

    @property
    def slope(self) -> Scalar:
        return sqrt(dot(self.change, self.change))


def anchor_places(frame: Frame, density: Scalar) -> tuple[Rgba, Rgba, Rgba]:
    """A place for each anchor. Alpha is 1 where it is flat, and 0 where it is a rest position."""
    sky = camera_chart(frame).place
    surface = rgba(mix(frame.rest, sky, is_sky(frame)), is_sky(frame))
    return rgba(frame.place(density), 1), rgba(sky, 1), surface


def chart_of(frame: Frame, place: Vector) -> Chart:
    across = change_either_side(place, vector(1, 0)) / frame.pixel_aspect
    return Chart(place, across, change_either_side(place, vector(0, 1)))


@function
def seen_obliquely(place: Vector, is_flat: Scalar) -> Vector:
    """A rest position on axes that no floor or wall follows. A flat place stays as it is."""
    return mix(vector(*(dot(place, axis) for axis in _AXES)), place, is_flat)


def form_chart(frame: Frame, anchored: Rgba) -> Chart:
    return chart_of(frame, seen_obliquely(anchored.rgb, anchored.alpha))


def along(chart: Chart, direction: Vector) -> Coordinate:
    place, across, upward = (dot(part, direction) for part in chart)
    return Coordinate(place, vector(across, upward))


def flat_chart(frame: Frame, anchored: Rgba) -> Chart:
    """Two coordinates with little stretch, which change where a surface turns to another axis."""
    solid = chart_of(frame, anchored.rgb)
    pairs = zip(facing_chart(*solid), solid, strict=True)
    return Chart(*(mix(facing, flat, anchored.alpha) for facing, flat in pairs))
