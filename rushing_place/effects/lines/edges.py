"""Finding what passes between each pixel and the next one along an axis, and exactly where.

A crossing is judged by three steps: into its first pixel, on to its second, and beyond. They are
the three parts of a vector. Reading a neighbour is costly, so each read carries several numbers.
"""

from typing import NamedTuple

from ...pixel import (
    Offset,
    Scalar,
    Vector,
    blur,
    clamp,
    cos,
    dot,
    function,
    length,
    maximum,
    minimum,
    mix,
    rgba,
    sample,
    sqrt,
    vector,
)
from ..colour import tone_of
from ..distance import gap_unit, is_sky, nearness
from ..frame import Frame

SOURCES = {
    "geometry": "Edges of shapes, objects and colours, from the render's passes",
    "tone": "Sharp changes of tone, for pictures that have no depth or normals",
}
AXES = vector(1, 0), vector(0, 1)
_AT_SKY, _ON_HULL = -1e6, 1e12
"""In place of nearness. Both spare a read, and no surface has either."""


class Shape(NamedTuple):
    """What the surface does at a crossing."""

    gap: Scalar
    """A jump in depth, as a share of the distance."""
    turns: Vector
    """The distances between normals."""
    crease: Scalar
    """Their sum, on the steepest step, if the surface itself folds and not only its shading."""
    fold_offset: Scalar
    """Where the two sides of that fold meet, in pixels from midway."""
    is_blended: Scalar
    """Whether the normals are anti-aliased, which shortens them."""
    begins_nearer: Scalar
    is_bare: Scalar
    """0 on and beside a mesh outline, which is a line already."""
    carried: Vector
    """The three steps of one more number, which travels with the others for nothing."""


@function
def steepest(steps: Vector) -> Scalar:
    """The whole of a change that anti-aliasing has spread, on its steepest step. Elsewhere 0."""
    # The small margin settles ties, which are common in flat colours.
    return (steps.x + steps.y + steps.z) * (steps.y > maximum(steps.x + 1e-4, steps.z - 1e-4))


def offset_in(steps: Vector) -> Scalar:
    """Where anti-aliasing puts an edge, in pixels from midway."""
    return (steps.z - steps.x) / (steps.x + steps.y + steps.z)


@function
def steps_of(picture: Scalar, axis: Offset) -> Vector:
    across = abs(sample(picture, axis) - picture)
    return vector(sample(across, -axis), across, sample(across, axis))


@function
def shape_along(
    normal: Vector, near: Scalar, carried: Scalar, span: Scalar, angle: Scalar, axis: Offset
) -> Shape:
    """`angle` is that of one pixel, and `span` the size of an orthographic view."""
    there = sample(rgba(normal, near), axis)
    across = vector(there.alpha - near, length(there.rgb - normal), carried)
    before, after = sample(across, -axis), sample(across, axis)
    turns = vector(before.y, across.y, after.y)

    # At a fold, the middle slope lies between the other two. At a jump it does not.
    unit = gap_unit(span, maximum(near, there.alpha, 1e-12))
    low, high = minimum(before.x, after.x), maximum(before.x, after.x)
    gap = maximum(across.x - high, low - across.x) * unit
    # Depth alone would show every facet of a smooth mesh, and normals alone every bump of a map.
    tilt = unit / angle
    is_folded = (high - low) * tilt > abs(low * high) * (tilt * tilt) * 0.1 + 0.1
    return Shape(
        gap,
        turns,
        steepest(turns) * is_folded,
        clamp((across.x - after.x) / (before.x - after.x)) - 0.5,
        minimum(dot(normal, normal), dot(there.rgb, there.rgb)) < 0.99,
        across.x < 0,
        maximum(high, -low, abs(across.x)) < _ON_HULL / 2,
        vector(before.z, carried, after.z),
    )


def shape(frame: Frame, axis: Vector, carried: Scalar) -> Shape:
    near = mix(nearness(frame), _AT_SKY, is_sky(frame)) + (frame.hull > 0.02) * _ON_HULL
    angle = length(frame.camera_up) / frame.height
    return shape_along(frame.normal, near, carried, frame.camera_span, angle, axis)


def chord(angle: Scalar) -> Scalar:
    """The distance between two normals that are this far apart."""
    return sqrt(2 - cos(angle) * 2)


def tone_edge(frame: Frame, axis: Vector) -> tuple[Scalar, Scalar]:
    """The size of a step in the picture's tone, and its offset."""
    radius = maximum(frame.height / 270, 3)
    steps = steps_of(blur(tone_of(frame.source.rgb), radius), axis)
    # The blur's middle weight is about 1.2 / radius. Only the tip of the peak tells where it is.
    size = steps.y * (steepest(steps) > 0) * (radius / 1.2)
    return size, offset_in(steps - minimum(steps.x, steps.z))
