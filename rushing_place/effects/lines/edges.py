"""Finding what passes between each pixel and the next one along an axis, and exactly where."""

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
    ramp,
    sample,
    sqrt,
    vector,
)
from ..colour import tone_of
from ..distance import gap_unit, nearness
from ..frame import Frame

SOURCES = {
    "geometry": "Edges of shapes, objects and colours, from the render's passes",
    "tone": "Sharp changes of tone, for pictures that have no depth or normals",
}
AXES = vector(1, 0), vector(0, 1)


class Changes(NamedTuple):
    """How a picture changes into this pixel, from it to the next, and from that to the third."""

    before: Vector
    across: Vector
    after: Vector


class Change(NamedTuple):
    size: Scalar
    """The whole change, on the one crossing where it is steepest. On the others it is 0."""
    spread: Vector
    """The size of each of the three steps. Anti-aliasing puts the edge at their middle."""


class Bend(NamedTuple):
    gap: Scalar
    """A jump in depth, as a share of the distance."""
    fold: Scalar
    """The tangent of the angle by which the surface itself turns."""
    offset: Scalar
    """Where its two sides meet, in pixels from midway."""


def changes(picture: Vector, axis: Vector) -> Changes:
    across = sample(picture, axis) - picture
    return Changes(sample(across, -axis), across, sample(across, axis))


@function
def steepest(before: Vector, across: Vector, after: Vector) -> Change:
    """A change that anti-aliasing has spread over three steps, gathered in one."""
    first, second, third = length(before), length(across), length(after)
    # The small margin settles ties, which are common in flat colours.
    is_peak = (second > first + 1e-4) & (second > third - 1e-4)
    whole = maximum(length(before + across + after), second)
    return Change(whole * is_peak, vector(first, second, third))


@function
def offset_in(spread: Vector) -> Scalar:
    return dot(spread, vector(-1, 0, 1)) / dot(spread, vector(1, 1, 1))


@function
def bend_of(slopes: Vector, unit: Scalar, pixel_angle: Scalar) -> Bend:
    """From three steps of nearness. At a fold the middle one lies between the others."""
    scaled = slopes * unit
    before, across, after = scaled.x, scaled.y, scaled.z
    gap = maximum(across - maximum(before, after), minimum(before, after) - across)
    fold = abs(after - before) * pixel_angle / (pixel_angle * pixel_angle + abs(before * after))
    return Bend(gap, fold, clamp((across - after) / (before - after)) - 0.5)


def bend(frame: Frame, axis: Vector) -> Bend:
    here = nearness(frame)
    there = sample(here, axis)
    slope = there - here
    slopes = vector(sample(slope, -axis), slope, sample(slope, axis))
    unit = gap_unit(frame, maximum(here, there))
    return bend_of(slopes, unit, length(frame.camera_up) / frame.height)


def turn(frame: Frame, axis: Vector) -> Change:
    return steepest(*changes(frame.normal, axis))


def crease(frame: Frame, axis: Vector, least_angle: Scalar) -> Scalar:
    """How many times the least angle the shading turns by, where the surface folds too.

    Depth alone would show every facet of a smooth mesh, and normals alone every bump of a map.
    """
    least_chord = sqrt(2 - cos(least_angle) * 2)
    return turn(frame, axis).size / least_chord * (bend(frame, axis).fold > 0.1)


def is_blended(frame: Frame, axis: Vector) -> Scalar:
    """Whether normals are anti-aliased here, which shortens them."""
    squared = dot(frame.normal, frame.normal)
    return ramp(0, 0.02, 1 - minimum(squared, sample(squared, axis)))


def spread_of(picture: Scalar, axis: Vector) -> Vector:
    across = abs(sample(picture, axis) - picture)
    return vector(sample(across, -axis), across, sample(across, axis))


def boundary(number: Scalar, axis: Vector) -> Scalar:
    return abs(sample(number, axis) - number) > 1e-5


def blended_number(ranked: Vector) -> Scalar:
    """The two numbers of an id pass, mixed as they share the pixel."""
    return mix(ranked.z, ranked.x, ranked.y)


@function
def perceived(colour: Vector) -> Vector:
    """Linear colour, scaled so that black and white are 1 apart and equal steps look alike."""
    return vector(sqrt(colour.x), sqrt(colour.y), sqrt(colour.z)) * 3**-0.5


def tone_change(frame: Frame, axis: Vector) -> Change:
    """Of the blurred tone, as the step that it was before the blur."""
    radius = maximum(frame.height / 270, 3)
    spread = spread_of(blur(tone_of(frame.source.rgb), radius), axis)
    is_peak = (spread.y > spread.x + 1e-4) & (spread.y > spread.z - 1e-4)
    # The kernel's middle weight is about 1.2 / radius. Only the peak's tip tells where it is.
    return Change(spread.y * is_peak * (radius / 1.2), spread - minimum(spread.x, spread.z))
