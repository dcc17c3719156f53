"""Halftone: one dot in each cell of a grid, as large as the tone is dark."""

import math

from ..pixel import Scalar, Vector, dot, fract, function, maximum, mix, sqrt, turned, vector
from .colour import with_contrast
from .frame import Frame
from .marks import MarkEffect, covered
from .noise import SMOOTH_NOISE
from .parameters import REFERENCE_HEIGHT, Number, Toggle


@function
def round_dots(place: Vector) -> Scalar:
    """The share of its cell that a round dot covers when its edge reaches this place."""
    offset = fract(place) - vector(0.5, 0.5)
    radius_squared = dot(offset, offset)
    # Past a radius of a half, neighbours overlap. This fits the area of the four caps they lose.
    chord_squared = maximum(radius_squared * 4 - 1, 0)
    caps = sqrt(chord_squared) * chord_squared * (chord_squared * -0.0842 + 0.655)
    return radius_squared * math.pi - caps


class Halftone(MarkEffect):
    """Round dots on a grid, as in a newspaper."""

    density = Number(135, range=(4, 600), tip="Dots up the height of the frame")
    contrast = Number(1, range=(0, 4), tip="How strongly brightness changes the dots' size")
    angle = Number(45, range=(-180, 180), unit="degrees", tip="How far the grid is turned")
    negative = Toggle(False, tip="Draw dots of paper on a ground of ink")
    grain_strength = Number(0.15, section="Grain", tip="How ragged the printing is")
    grain_scale = Number(
        2, range=(0.5, 64), unit="pixels", section="Grain", tip="The size of the grain at 1080p"
    )

    def marks(self, frame: Frame) -> Scalar:
        lightness = with_contrast(self.lightness(frame.image.rgb), self.contrast)
        share = mix(1 - lightness, lightness, self.negative)
        grain = SMOOTH_NOISE.at(frame.place(REFERENCE_HEIGHT / self.grain_scale)).x
        # Grain fades out toward both ends, which keeps tone and leaves black and white clean.
        share += grain * self.grain_strength * share * (1 - share) * 2
        in_dot = covered(round_dots(turned(frame.place(self.density), self.angle)), share)
        return abs(in_dot - self.negative)
