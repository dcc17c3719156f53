"""Hatching: three layers of pen lines, each drawn where the tone is below its threshold."""

import math
from functools import partial

from ..pixel import Scalar, Vector, dot, fract, function, maximum, mix, ramp, switch, turned, vector
from .frame import Frame
from .marks import MarkEffect
from .noise import SMOOTH_NOISE
from .parameters import Number, Toggle

_threshold = partial(Number, section="Layers")

# In line spacings: how far the hand goes before its course changes, and before its pressure does.
_SWAY_LENGTH = 6
_STROKE_LENGTH = 13
_SLANT = math.sqrt(0.5)


@function
def pen_line(across: Scalar, along: Scalar, width: Scalar, wobble: Scalar) -> Scalar:
    """Lines one unit apart, each of which swells and thins in strokes of its own."""
    inside = fract(across)
    # Steps of the golden ratio keep the strokes of nearby lines out of step.
    pressure = abs(fract((across - inside) * 0.618 + along * (1 / _STROKE_LENGTH)) - 0.5)
    return abs(inside - 0.5) < width * (pressure * wobble + (0.5 - wobble * 0.25))


class Hatching(MarkEffect):
    """Crossed pen lines that build up in the shadows."""

    density = Number(150, range=(4, 600), tip="Line spacings in the height of the frame")
    width = Number(0.37, tip="The share of its spacing that a line covers")
    wobble = Number(0.4, tip="How much the lines wander and swell, as if drawn by hand")
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far all layers are turned")

    diagonal = _threshold(0.25, tip="Diagonal lines are drawn below this tone")
    opposite = _threshold(0.5, tip="Lines on the opposite diagonal are drawn below this tone")
    horizontal = _threshold(0.9, tip="Horizontal lines are drawn below this tone")
    taper = _threshold(0.4, tip="Lines thin out over this share of the tones below their threshold")

    washes = Toggle(False, section="Washes", tip="Lay thinned ink under the two darker layers")
    wash_strength = Number(
        0.45, section="Washes", when={"washes": (True,)}, tip="How dark the darkest wash is"
    )

    def marks(self, frame: Frame) -> Scalar:
        tone = self.lightness(frame.image.rgb)
        place = turned(frame.place(self.density), self.angle)
        sway = SMOOTH_NOISE.at(place * (1 / _SWAY_LENGTH)) * (self.wobble * 0.5)
        lines = maximum(
            self.layer(place, vector(-_SLANT, _SLANT), sway.x, tone, self.diagonal),
            self.layer(place, vector(_SLANT, _SLANT), sway.y, tone, self.opposite),
            self.layer(place, vector(0, 1), sway.z, tone, self.horizontal),
        )
        wash = ((tone < self.diagonal) + (tone < self.opposite)) * (self.wash_strength * 0.5)
        return switch(self.washes, lines, mix(wash, 1, lines))

    def layer(
        self, place: Vector, across: Vector, sway: Scalar, tone: Scalar, threshold: Scalar
    ) -> Scalar:
        along = vector(across.y, -across.x)
        width = ramp(threshold * (1 - self.taper), threshold, tone) * -self.width + self.width
        return pen_line(dot(place, across) + sway, dot(place, along), width, self.wobble)
