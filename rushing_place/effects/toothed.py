"""What the effects that feel the tooth of the paper share."""

from ..pixel import Scalar, Vector, switch
from .anchors import ANCHORS, facing_chart
from .frame import Frame
from .grain import grain_chart, grain_place, tooth_on, tooth_on_screen
from .masking import MaskedEffect
from .paper_sheets import PRESSED_PAPER, sheet_from
from .parameters import Choice, Image, Number


class ToothedEffect(MaskedEffect):
    """Those with the same values here have the same tooth on every pixel."""

    anchor = Choice(ANCHORS, tip="What the grain is fixed to")
    tooth_size = Number(
        5, range=(2, 64), unit="pixels", tip="The width of one bump of the paper, at 1080p"
    )
    scan = Image(PRESSED_PAPER, prepare=sheet_from, tip="A scan of your own blank paper")

    def tooth(self, frame: Frame, scale: Scalar | float = 1) -> Vector:
        """Its height, its light and shade, and the cloudiness of the pulp."""
        size = frame.pixels(self.tooth_size * scale)
        chart = facing_chart(*grain_chart(frame, grain_place(frame, self.anchor)))
        anchored = tooth_on(chart, self.scan, size)
        return switch(self.anchor, tooth_on_screen(frame, self.scan, size), anchored, anchored)
