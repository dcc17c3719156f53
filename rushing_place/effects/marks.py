"""What the effects that draw dots and lines share."""

from collections.abc import Callable

from ..pixel import Scalar, Vector, switch
from ..pixel.values import V
from .anchors import ANCHORS, Chart, camera_chart, surface_chart
from .colour import luminance_of, tone_of
from .frame import Frame
from .inks import InkEffect
from .parameters import Choice

TONE_SCALES = {
    "display": "Paper's share of the area is the tone on screen. For marks large enough to see",
    "linear": "Paper's share is the amount of light. For patterns so fine that the eye blends them",
}


class MarkEffect(InkEffect):
    """An effect whose every pixel is ink or paper."""

    keeps_colours = True

    anchor = Choice(ANCHORS, tip="What the marks are fixed to")
    tone_scale = Choice(TONE_SCALES, tip="What the paper's share of an area stands for")

    def anchored(self, frame: Frame, on_screen: V, on_chart: Callable[[Chart], V]) -> V:
        charts = camera_chart(frame), surface_chart(frame)
        return switch(self.anchor, on_screen, *map(on_chart, charts))

    def lightness(self, colour: Vector) -> Scalar:
        """The share of paper that would stand for this colour."""
        return switch(self.tone_scale, tone_of(colour), luminance_of(colour))
