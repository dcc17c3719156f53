"""Hatching: three layers of pen lines, which build up as the tone darkens."""

import math
from functools import partial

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
    mix,
    sin,
    sqrt,
    switch,
    vector,
)
from .anchors import Chart
from .fractal import fractal_lines, scattered_noise
from .frame import Frame
from .marks import MarkEffect
from .noise import SMOOTH_NOISE
from .parameters import Choice, Number, Toggle

STYLES = {
    "layers": "Each layer is drawn at one width, where the tone is below its threshold",
    "engraved": "Lines swell to keep every tone, and are crossed in the shadows",
}

_layered = partial(Number, when={"style": ("layers",)})
_threshold = partial(_layered, section="Layers")

# Vectors here hold one value for each layer: diagonal, opposite diagonal, horizontal.
_DIRECTIONS = [math.radians(degrees) for degrees in (135, 45, 90)]
# In line spacings: how far the hand goes before its course changes, and before its pressure does.
_SWAY_LENGTH = 6
_STROKE_LENGTH = 13
_CROSSING_DARKNESS = 0.5


@function
def pen_lines(across: Vector, along: Vector, wobble: Scalar) -> Vector:
    """Thresholds for lines one unit apart, each of which swells and thins in its own strokes."""
    # Steps of the golden ratio keep the strokes of nearby lines out of step.
    pressure = abs(fract(floor(across) * 0.618 + along) - 0.5)
    return abs(fract(across) - 0.5) / (pressure * wobble + (0.5 - wobble * 0.25))


class Hatching(MarkEffect):
    """Crossed pen lines that build up in the shadows."""

    style = Choice(STYLES, tip="How tones turn into lines")
    density = Number(150, range=(4, 600), tip="Line spacings in the height of the frame")
    width = _layered(0.37, tip="The share of its spacing that a line covers")
    wobble = Number(0.4, tip="How much the lines wander, as if drawn by hand")
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far all layers are turned")

    diagonal = _threshold(0.25, tip="Diagonal lines are drawn below this tone")
    opposite = _threshold(0.5, tip="Lines on the opposite diagonal are drawn below this tone")
    horizontal = _threshold(0.9, tip="Horizontal lines are drawn below this tone")
    taper = _threshold(0.4, tip="Lines thin out over this share of the tones below their threshold")

    washes = Toggle(False, section="Washes", tip="Lay thinned ink under the two darker layers")
    wash_strength = Number(
        0.45, section="Washes", when={"washes": (True,)}, tip="How dark the darkest wash is"
    )

    def coverage(self, frame: Frame) -> Scalar:
        tone = self.lightness(frame)
        widths = switch(self.style, self.layer_widths(tone), _engraved_widths(tone))
        thresholds = self.anchored(frame, self.on_screen(frame), partial(self.on_chart, frame))
        lines = dot(maximum(widths - thresholds, 0), vector(1, 1, 1)) > 1e-4
        wash = ((tone < self.diagonal) + (tone < self.opposite)) * (self.wash_strength * 0.5)
        return switch(self.washes, lines, mix(wash, 1, lines))

    def layer_widths(self, tone: Scalar) -> Vector:
        starts = vector(self.diagonal, self.opposite, self.horizontal)
        return clamp((starts - tone) / maximum(starts * self.taper, 1e-6)) * self.width

    def normals(self) -> tuple[Vector, Vector]:
        """The two parts of the direction in which each layer's lines follow one another."""
        angles = [self.angle + direction for direction in _DIRECTIONS]
        return vector(*map(cos, angles)), vector(*map(sin, angles))

    def on_screen(self, frame: Frame) -> Vector:
        place, (right, up) = frame.place(self.density), self.normals()
        sway = SMOOTH_NOISE.at(place * (1 / _SWAY_LENGTH)) * (self.wobble * 0.5)
        across = right * place.x + (up * place.y + sway)
        along = up / _STROKE_LENGTH * place.x + right / -_STROKE_LENGTH * place.y
        return pen_lines(across, along, self.wobble)

    def on_chart(self, frame: Frame, chart: Chart) -> Vector:
        spacing, (right, up) = frame.height / self.density, self.normals()
        place, across, upward = (right * part.x + up * part.y for part in chart)
        squared = across * across + upward * upward
        spacings = vector(sqrt(squared.x), sqrt(squared.y), sqrt(squared.z)) * spacing
        sway = scattered_noise(chart, spacing * _SWAY_LENGTH) - 0.5
        place += spacings * (sway * (self.wobble * 0.7))
        pairs = (place.x, spacings.x), (place.y, spacings.y), (place.z, spacings.z)
        return vector(*(fractal_lines(*pair).threshold for pair in pairs))


def _engraved_widths(tone: Scalar) -> Vector:
    """Two layers that together leave just `tone` of the paper."""
    crossing = maximum(1 - _CROSSING_DARKNESS - tone, 0)
    # Wobble and rounding must leave no specks of paper on pure black.
    return vector(crossing, 0, (1 - tone / (1 - crossing)) + (tone < 0.002))
