"""Halftone: one dot in each cell of a grid, as large as the tone is dark."""

from functools import partial

from ..pixel import Scalar, Vector, dot, fract, function, lift, mix, turned, vector
from .anchors import Chart
from .colour import with_contrast
from .fractal import anchored_dots
from .frame import Frame
from .marks import MarkEffect
from .noise import SMOOTH_NOISE
from .parameters import REFERENCE_HEIGHT, Number, Toggle
from .spots import covered, disc_share

_grain = partial(Number, section="Grain", when={"anchor": ("screen",)})


@function
def round_dots(place: Vector) -> Scalar:
    """The share of its cell that a round dot covers when its edge reaches this place."""
    offset = fract(place) - vector(0.5, 0.5)
    return disc_share(dot(offset, offset))


class Halftone(MarkEffect):
    """Round dots on a grid, as in a newspaper."""

    density = Number(135, range=(4, 600), tip="Dots up the height of the frame")
    contrast = Number(1, range=(0, 4), tip="How strongly brightness changes the dots' size")
    angle = Number(45, range=(-180, 180), unit="degrees", tip="How far the grid is turned")
    negative = Toggle(False, tip="Draw dots of paper on a ground of ink")
    grain_strength = _grain(0.15, tip="How ragged the printing is")
    grain_scale = _grain(2, range=(0.5, 64), unit="pixels", tip="The size of the grain at 1080p")

    def coverage(self, frame: Frame) -> Scalar:
        lightness = with_contrast(self.lightness(frame), self.contrast)
        share = mix(1 - lightness, lightness, self.negative)

        grain = SMOOTH_NOISE.at(frame.place(REFERENCE_HEIGHT / self.grain_scale)).x
        # Grain fades out toward both ends, which keeps tone and leaves black and white clean.
        grainy = share + grain * (self.grain_strength * 2) * share * (1 - share)
        printed = covered(round_dots(turned(frame.place(self.density), self.angle)), grainy)

        def on_chart(chart: Chart) -> Scalar:
            screen = Chart(*(turned(part, self.angle) for part in chart))
            return anchored_dots(*screen, frame.height / self.density, lift(1), share)

        return abs(self.anchored(frame, printed, on_chart) - self.negative)
