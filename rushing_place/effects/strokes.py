"""Strokes: lines broken into patches, each with a pressure and a course of its own."""

from typing import NamedTuple

from ..pixel import Scalar, Vector, clamp, cross, floor, fract, function, length, mix, sqrt, vector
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
def stroke_in_patch(line: Scalar, place: Scalar, number: Scalar, ends: Vector) -> Vector:
    """Pressure, course and rank, at a line and a place along it that are in strokes' lengths.

    `ends` holds the shares of a stroke over which the tool comes down, and over which it lifts.
    """
    band = floor(line * _PATCHES_ACROSS + number * 0.4)
    # Multiples of these fractions scatter evenly, and are exact in float32.
    pace = fract(band * (53 / 128))
    slant = (line * _PATCHES_ACROSS - band) * (fract(band * 0.375) - 0.5) * 0.6
    # Most strokes of a patch end near one another, and a few run on into the next.
    late = fract(number * 11) - 0.5
    travelled = place * (pace * 0.6 + 0.7) + band * (79 / 128) + slant + late * late * late * 2.6
    travelled += late * ends.x * 2
    count = floor(travelled)
    part = travelled - count
    patch = fract(count * (97 / 128) + pace * 5)
    own = fract(patch * 7 + number * 37)
    landing, lifting = clamp(1 - part / ends.x), clamp((part - 1) / ends.y + 1)
    shape = (1 - landing * landing - lifting * lifting) / (1 - (ends.x + ends.y) * (1 / 3))
    middle = part * 2 - 1
    tilt, bend = patch * 1.5 + own * 0.5 - 1, fract(patch * 3) * 1.1 - 0.3
    course = middle * tilt + (middle * middle - 0.33) * bend
    return vector(shape * (own * 0.5 + patch * 0.15 + 0.675), course, fract(own * 3))


@function
def stroke_at(line: Scalar, place: Scalar, number: Scalar, size: Vector, ends: Vector) -> Stroke:
    """The stroke at a place along a line. Nearer by, one row of patches after another is halved."""
    long, short = (
        stroke_in_patch(line * scale, place * scale, number, ends) for scale in (size.x, size.x * 2)
    )
    turn = fract(floor(line * size.x * _PATCHES_ACROSS + number * 0.4) * 0.625)
    found = mix(long, short, clamp(size.y * 5 - turn * 2 - 1.5))
    return Stroke(found.x, found.y, found.z)


@function
def waver_at(line: Scalar, place: Scalar, number: Scalar, size: Vector) -> Vector:
    """Waves from -1 to 1 along an unbroken line: two that its neighbours share, and its own."""
    phase = vector(0.7, 0.43, 1) * place + vector(0.6, -0.9, 0) * line
    long, short = (
        abs(fract(phase * scale + vector(0, 0, number)) * 2 - 1) for scale in (size.x, size.x * 2)
    )
    wave = mix(long, short, size.y)
    return wave * wave * (wave * -4 + 6) - 1
