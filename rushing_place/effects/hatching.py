"""Hatching: three layers of pen lines, each drawn where the tone is below its threshold."""

from functools import partial

from ..pixel import Scalar, Vector, dot, fract, function, maximum, mix, ramp, switch, turned, vector
from .frame import Frame
from .marks import MarkEffect
from .noise import SMOOTH_NOISE
from .parameters import Number, Toggle

_threshold = partial(Number, section="Layers")

_STROKE_LENGTH = 7  # in line spacings, between changes of a wobbling pen's course


@function
def pen_line(across: Scalar, along: Scalar, width: Scalar, wobble: Scalar) -> Scalar:
    """Lines one unit apart. Each drifts and swells on its own as it goes."""
    inside = fract(across)
    line = across - inside
    hand = SMOOTH_NOISE.at(vector(along * (1 / _STROKE_LENGTH) + line * 0.37, line + 0.5))
    drift = hand.x * wobble * 0.4
    return abs(inside - 0.5 + drift) < width * (hand.y * (wobble * 0.3) + 0.5)


class Hatching(MarkEffect):
    """Crossed pen lines that build up in the shadows."""

    density = Number(150, range=(4, 600), tip="Lines of each layer up the height of the frame")
    width = Number(0.37, tip="The share of its spacing that a line covers")
    wobble = Number(0.4, tip="How much the lines wander and swell, as if drawn by hand")
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far all layers are turned")

    diagonal = _threshold(0.25, tip="Diagonal lines are drawn below this tone")
    opposite = _threshold(0.5, tip="Lines on the opposite diagonal are drawn below this tone")
    horizontal = _threshold(0.9, tip="Horizontal lines are drawn below this tone")
    taper = _threshold(0.1, tip="The range of tone over which a line thins to its end")

    washes = Toggle(False, section="Washes", tip="Lay thinned ink under the two darker layers")
    wash_strength = Number(
        0.45, section="Washes", when={"washes": (True,)}, tip="How dark the darkest wash is"
    )

    def marks(self, frame: Frame) -> Scalar:
        tone = self.lightness(frame.image.rgb)
        place = turned(frame.place(self.density), self.angle)
        lines = maximum(
            self.layer(place, vector(-1, 1), tone, self.diagonal),
            self.layer(place, vector(1, 1), tone, self.opposite),
            self.layer(place, vector(0, 1), tone, self.horizontal),
        )
        wash = ((tone < self.diagonal) + (tone < self.opposite)) * (self.wash_strength * 0.5)
        return switch(self.washes, lines, mix(wash, 1, lines))

    def layer(self, place: Vector, across: Vector, tone: Scalar, threshold: Scalar) -> Scalar:
        along = vector(across.y, -across.x)
        width = self.width * (1 - ramp(threshold - self.taper, threshold, tone))
        return pen_line(dot(place, across), dot(place, along), width, self.wobble)
