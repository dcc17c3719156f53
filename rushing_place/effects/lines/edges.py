"""Finding what passes between each pixel and the next one along an axis, and exactly where.

A crossing is judged by three steps: into its first pixel, on to its second, and beyond. They are
the three parts of a vector. Reading a neighbour is costly, so each read carries four numbers.
"""

from typing import NamedTuple

from ...pixel import (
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
from ..distance import gap_unit, nearness
from ..frame import SKY_DEPTH, Frame

SOURCES = {
    "geometry": "Edges of shapes, objects and colours, from the render's passes",
    "tone": "Sharp changes of tone, for pictures that have no depth or normals",
}
AXES = vector(1, 0), vector(0, 1)
_AT_SKY, _ON_HULL = -1e6, 1e12
"""In place of nearness. Both spare a read, and no surface has either."""


class Step(NamedTuple):
    """From a pixel to the next."""

    slope: Scalar
    """The change of nearness."""
    unit: Scalar
    """What turns that into a share of the distance."""
    turn: Scalar
    """The distance between their normals."""
    is_blended: Scalar
    """Whether those are anti-aliased, which shortens them."""


class Bend(NamedTuple):
    gap: Scalar
    """A jump in depth, as a share of the distance."""
    is_folded: Scalar
    """Whether the surface itself turns, and not only its shading."""
    offset: Scalar
    """Where the two sides of that fold meet, in pixels from midway."""
    is_bare: Scalar
    """0 on and beside a mesh outline, which is a line already."""


def step(frame: Frame, axis: Vector) -> Step:
    here = mix(nearness(frame), _AT_SKY, frame.depth > SKY_DEPTH / 10)
    here += (frame.hull > 0.02) * _ON_HULL
    there = sample(rgba(frame.normal, here), axis)
    shortest = minimum(dot(frame.normal, frame.normal), dot(there.rgb, there.rgb))
    unit = gap_unit(frame, maximum(here, there.alpha, 1e-12))
    return Step(there.alpha - here, unit, length(there.rgb - frame.normal), shortest < 0.99)


def around(axis: Vector, *steps: Scalar) -> list[Vector]:
    """Each of up to four steps, between the one before it and the one after."""
    first, second, third, fourth = (*steps, *steps[:1] * 3)[:4]
    packed = rgba(vector(first, second, third), fourth)
    before, after = (
        (each.rgb.x, each.rgb.y, each.rgb.z, each.alpha)
        for each in (sample(packed, -axis), sample(packed, axis))
    )
    return [vector(*three) for three in zip(before, steps, after, strict=False)]


def steps_of(picture: Scalar, axis: Vector) -> Vector:
    [found] = around(axis, abs(sample(picture, axis) - picture))
    return found


@function
def gathered(before: Scalar, across: Scalar, after: Scalar) -> Scalar:
    """The whole of a change that anti-aliasing has spread, on its steepest step. Elsewhere 0."""
    # The small margin settles ties, which are common in flat colours.
    return (before + across + after) * (across > maximum(before + 1e-4, after - 1e-4))


def peak(steps: Vector) -> Scalar:
    return gathered(steps.x, steps.y, steps.z)


def offset_in(steps: Vector) -> Scalar:
    """Where anti-aliasing puts an edge, in pixels from midway."""
    return (steps.z - steps.x) / (steps.x + steps.y + steps.z)


@function
def bend_of(before: Scalar, across: Scalar, after: Scalar, unit: Scalar, angle: Scalar) -> Bend:
    """From three slopes and a pixel's angle. At a fold, the middle slope is between the others."""
    low, high = minimum(before, after), maximum(before, after)
    gap = maximum(across - high, low - across) * unit
    per_slope = unit / angle
    is_folded = (high - low) * per_slope > abs(before * after) * (per_slope * per_slope) * 0.1 + 0.1
    is_bare = maximum(high, -low, abs(across)) < _ON_HULL / 2
    return Bend(gap, is_folded, clamp((across - after) / (before - after)) - 0.5, is_bare)


def bend(frame: Frame, slopes: Vector, unit: Scalar) -> Bend:
    return bend_of(slopes.x, slopes.y, slopes.z, unit, length(frame.camera_up) / frame.height)


def crease(turns: Vector, found: Bend, least_angle: Scalar) -> Scalar:
    """How many times the least angle the shading turns by, where the surface folds too.

    Depth alone would show every facet of a smooth mesh, and normals alone every bump of a map.
    """
    return peak(turns) * (1 / sqrt(2 - cos(least_angle) * 2)) * found.is_folded


def blended_number(ranked: Vector) -> Scalar:
    """The two numbers of an id pass, mixed as they share the pixel."""
    return mix(ranked.z, ranked.x, ranked.y)


def tone_edge(frame: Frame, axis: Vector) -> tuple[Scalar, Scalar]:
    """The size of a step in the picture's tone, and its offset."""
    radius = maximum(frame.height / 270, 3)
    steps = steps_of(blur(tone_of(frame.source.rgb), radius), axis)
    # The blur's middle weight is about 1.2 / radius. Only the tip of the peak tells where it is.
    size = steps.y * (peak(steps) > 0) * (radius / 1.2)
    return size, offset_in(steps - minimum(steps.x, steps.z))
