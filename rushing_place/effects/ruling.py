"""Three ruled layers of lines. Vectors here hold one value for each layer."""

import math
from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cos,
    dot,
    floor,
    fract,
    function,
    maximum,
    minimum,
    sin,
    sqrt,
    vector,
)
from .anchors import Chart
from .fractal import scattered_noise
from .lanes import FILTER_REACH, lane_at
from .noise import SMOOTH_NOISE

# Diagonal, opposite diagonal, horizontal.
_DIRECTIONS = [math.radians(degrees) for degrees in (135, 45, 90)]
# In line spacings: how far the hand goes before its course changes, and before its pressure does.
_SWAY_LENGTH = 6
_STROKE_LENGTH = 13


class Ruling(NamedTuple):
    thresholds: Vector  # from 0 on a line to 1 midway to the next
    spacings: Vector  # in pixels


@function
def pen_lines(across: Vector, along: Vector, wobble: Scalar) -> Vector:
    """Thresholds for lines one unit apart, each of which swells and thins in its own strokes."""
    # Steps of the golden ratio keep the strokes of nearby lines out of step.
    pressure = abs(fract(floor(across) * 0.618 + along) - 0.5)
    return abs(fract(across) - 0.5) / (pressure * wobble + (0.5 - wobble * 0.25))


@function
def soft_layers(thresholds: Vector, widths: Vector, spacings: Vector) -> Scalar:
    """How much of a pixel the layers cover, when their lines are so many pixels apart."""
    reach = minimum(FILTER_REACH / spacings, 1)
    far = thresholds + reach
    own = minimum(far, widths) - maximum(thresholds - reach, -widths)
    paper = 1 - clamp(
        (maximum(own, 0) + maximum(minimum(far, reach + 1) + widths - 2, 0)) / (reach * 2)
    )
    return 1 - paper.x * paper.y * paper.z


def hard_layers(thresholds: Vector, widths: Vector) -> Scalar:
    return dot(maximum(widths - thresholds, 0), vector(1, 1, 1)) > 1e-4


def _normals(angle: Scalar) -> tuple[Vector, Vector]:
    """The two parts of the direction in which each layer's lines follow one another."""
    angles = [angle + direction for direction in _DIRECTIONS]
    return vector(*map(cos, angles)), vector(*map(sin, angles))


@function
def ruled_on_screen(place: Vector, angle: Scalar, wobble: Scalar) -> Vector:
    """Each layer's threshold, at a place that is measured in line spacings."""
    right, up = _normals(angle)
    sway = SMOOTH_NOISE.at(place * (1 / _SWAY_LENGTH)) * (wobble * 0.5)
    across = right * place.x + (up * place.y + sway)
    along = up / _STROKE_LENGTH * place.x + right / -_STROKE_LENGTH * place.y
    return pen_lines(across, along, wobble)


@function
def ruled_on_chart(
    place: Vector, across: Vector, upward: Vector, spacing: Scalar, angle: Scalar, wobble: Scalar
) -> Ruling:
    """Lines about `spacing` pixels apart."""
    chart, (right, up) = Chart(place, across, upward), _normals(angle)
    place, across, upward = (right * part.x + up * part.y for part in chart)
    squared = across * across + upward * upward
    slopes = vector(sqrt(squared.x), sqrt(squared.y), sqrt(squared.z))
    sway = scattered_noise(chart, spacing * _SWAY_LENGTH) - 0.5
    place += slopes * (sway * spacing * (wobble * 0.7))
    pairs = (place.x, slopes.x), (place.y, slopes.y), (place.z, slopes.z)
    lanes = [lane_at(*pair, spacing, wobble) for pair in pairs]
    offsets, widths = vector(*(each.offset for each in lanes)), (each.width for each in lanes)
    return Ruling(abs(offsets), vector(*widths))
