"""Three ruled layers of lines. Vectors here hold one value for each layer."""

import math
from typing import NamedTuple

from ..pixel import Scalar, Vector, clamp, cos, dot, floor, fract, function, maximum, minimum, sin, sqrt, vector
from .anchors import Chart
from .fractal import fractal_lines, scattered_noise
from .noise import SMOOTH_NOISE

# Diagonal, opposite diagonal, horizontal.
_DIRECTIONS = [math.radians(degrees) for degrees in (135, 45, 90)]
# In line spacings: how far the hand goes before its course changes, and before its pressure does.
_SWAY_LENGTH = 6
_STROKE_LENGTH = 13


@function
def pen_lines(across: Vector, along: Vector, wobble: Scalar) -> Vector:
    """Thresholds for lines one unit apart, each of which swells and thins in its own strokes."""
    # Steps of the golden ratio keep the strokes of nearby lines out of step.
    pressure = abs(fract(floor(across) * 0.618 + along) - 0.5)
    return abs(fract(across) - 0.5) / (pressure * wobble + (0.5 - wobble * 0.25))


@function
def soft_layers(thresholds: Vector, widths: Vector, spacing: Scalar) -> Scalar:
    """How much of a pixel the layers cover, when their lines are `spacing` pixels apart."""
    reach = minimum(1.15 / spacing, 1)
    far = thresholds + reach
    own = minimum(far, widths) - maximum(thresholds - reach, -widths)
    paper = 1 - clamp((maximum(own, 0) + maximum(minimum(far, reach + 1) + widths - 2, 0)) / (reach * 2))
    return 1 - paper.x * paper.y * paper.z


def hard_layers(thresholds: Vector, widths: Vector) -> Scalar:
    return dot(maximum(widths - thresholds, 0), vector(1, 1, 1)) > 1e-4


class Ruler(NamedTuple):
    angle: Scalar
    wobble: Scalar

    def normals(self) -> tuple[Vector, Vector]:
        """The two parts of the direction in which each layer's lines follow one another."""
        angles = [self.angle + direction for direction in _DIRECTIONS]
        return vector(*map(cos, angles)), vector(*map(sin, angles))

    def on_screen(self, place: Vector) -> Vector:
        right, up = self.normals()
        sway = SMOOTH_NOISE.at(place * (1 / _SWAY_LENGTH)) * (self.wobble * 0.5)
        across = right * place.x + (up * place.y + sway)
        along = up / _STROKE_LENGTH * place.x + right / -_STROKE_LENGTH * place.y
        return pen_lines(across, along, self.wobble)

    def on_chart(self, chart: Chart, spacing: Scalar) -> Vector:
        right, up = self.normals()
        place, across, upward = (right * part.x + up * part.y for part in chart)
        squared = across * across + upward * upward
        spacings = vector(sqrt(squared.x), sqrt(squared.y), sqrt(squared.z)) * spacing
        sway = scattered_noise(chart, spacing * _SWAY_LENGTH) - 0.5
        place += spacings * (sway * (self.wobble * 0.7))
        pairs = (place.x, spacings.x), (place.y, spacings.y), (place.z, spacings.z)
        return vector(*(fractal_lines(*pair).threshold for pair in pairs))
