"""Levels: the head of every look, which fits the picture's tones to the effects."""

from ..pixel import Rgba, clamp, maximum, rgba
from .colour import bent
from .effect import Effect
from .frame import Frame
from .parameters import Number


class Levels(Effect):
    """Stretch and bend the picture's tones before the effects see them."""

    black = Number(0, tip="The tone that becomes black")
    white = Number(1, tip="The tone that becomes white")
    middle = Number(
        0.5,
        range=(0.02, 0.98),
        unit="share",
        tip="Where, between black and white, mid grey falls. Lower is brighter",
    )

    def picture(self, frame: Frame) -> Rgba:
        gain = 1 / maximum(self.white - self.black, 1e-4)
        stretched = clamp(frame.image.rgb * gain + -self.black * gain)
        return rgba(bent(stretched, self.middle / (1 - self.middle)), frame.image.alpha)
