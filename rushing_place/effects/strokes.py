"""Strokes: lines broken into patches, each with a pressure and a course of its own."""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cross,
    floor,
    fract,
    function,
    length,
    maximum,
    mix,
    sqrt,
    vector,
)
from .anchors import Chart
from .fractal import octave

_PATCHES_ACROSS = 1.5  # in the length of a stroke


class Stroke(NamedTuple):
    pressure: Scalar  # 0 at its ends, and 1 on average
    course: Scalar  # how far it strays from its line, from -1 to 1
    rank: Scalar  # from 0 for the first strokes to be drawn to 1 for the last


def stroke_size(chart: Chart, pixels: Scalar) -> Vector:
    """Strokes to a unit of the chart, and how far they have come toward twice as many."""
    return vector(*octave(sqrt(length(cross(chart.across, chart.upward))) * pixels * 0.66))


@function
def stroke_in_patch(
    row: Scalar, band: Scalar, place: Scalar, delay: Scalar, seed: Scalar, ends: Vector
) -> Stroke:
    """At a place along a line, in strokes' lengths. The line's `row` lies in a `band` of patches.

    `ends` holds the shares of a stroke over which the tool comes down, and over which it lifts.
    """
    # Multiples of these fractions scatter evenly, and are exact in float32.
    pace = fract(band * (53 / 128))
    slanted = (row - band) * (fract(band * 0.375) * 0.6 - 0.3) + delay
    travelled = place * (pace * 0.6 + 0.7) + (band * (79 / 128) + slanted)
    count = floor(travelled)
    part = travelled - count
    patch = fract(count * (97 / 128) + pace * 5)
    own = fract(patch * 7 + seed)
    lifted = maximum(part * (-1 / ends.x) + 1, part * (1 / ends.y) + (1 - 1 / ends.y), 0)
    pressure = (1 - lifted * lifted) * (own * 0.5 + (patch * 0.15 + 0.675))
    middle = part * 2 - 1
    tilt, bend = patch * 1.5 + (own * 0.5 - 1), fract(patch * 3) * 1.1 - 0.3
    return Stroke(pressure, middle * tilt + (middle * middle - 0.33) * bend, fract(own * 3))


@function
def stroke_at(line: Scalar, place: Scalar, number: Scalar, size: Vector, ends: Vector) -> Stroke:
    """The stroke at a place along a line. Nearer by, one row of patches after another is halved."""
    # Most strokes of a patch end near one another, and a few run on into the next.
    late = fract(number * 11) - 0.5
    delay = (late * late * 2.6 + ends.x * 2) * late
    row, along = line * size.x * _PATCHES_ACROSS, place * size.x
    band, short_band = (floor(each + number * 0.4) for each in (row, row * 2))
    long = stroke_in_patch(row, band, along, delay, number * 37, ends)
    short = stroke_in_patch(row * 2, short_band, along * 2, delay, number * 37, ends)
    shortened = clamp(fract(band * 0.625) * -2 + (size.y * 5 - 1.5))
    pressure, course, rank = (mix(*pair, shortened) for pair in zip(long, short, strict=True))
    return Stroke(pressure * (3 / (3 - ends.x - ends.y)), course, rank)


@function
def waver_at(line: Scalar, place: Scalar, number: Scalar, size: Vector) -> Vector:
    """Waves from -1 to 1 along an unbroken line: two that its neighbours share, and its own."""
    phase = vector(0.7, 0.43, 1) * place + vector(0.6, -0.9, 0) * line
    long, short = (
        abs(fract(phase * scale + vector(0, 0, number)) * 2 - 1) for scale in (size.x, size.x * 2)
    )
    wave = mix(long, short, size.y)
    return wave * wave * (wave * -4 + 6) - 1
