"""What the effects that draw dots and lines share."""

from ..pixel import Scalar, Vector, switch
from .colour import luminance_of, tone_of
from .effect import InkEffect
from .frame import Frame
from .parameters import Choice

TONE_SCALES = {
    "display": "Paper's share of the area is the tone on screen. For marks large enough to see",
    "linear": "Paper's share is the amount of light. For patterns so fine that the eye blends them",
}

# Render noise and rounding must not leave stray marks on pure black and white.
_CLEAN_MARGIN = 0.002


class MarkEffect(InkEffect):
    """An effect whose every pixel is ink or paper."""

    anchor = Choice({"screen": "Marks are fixed to the frame"}, tip="What the marks are fixed to")
    tone_scale = Choice(TONE_SCALES, tip="What the paper's share of an area stands for")

    def marks(self, frame: Frame) -> Scalar:
        raise NotImplementedError

    def coverage(self, frame: Frame) -> Scalar:
        return switch(self.anchor, self.marks(frame))

    def lightness(self, colour: Vector) -> Scalar:
        """The share of paper that would stand for this colour."""
        return switch(self.tone_scale, tone_of(colour), luminance_of(colour))


def covered(threshold: Scalar, share: Scalar) -> Scalar:
    """1 on `share` of an area over which `threshold` is spread evenly from 0 to 1."""
    return threshold < share * (1 + 2 * _CLEAN_MARGIN) - _CLEAN_MARGIN
