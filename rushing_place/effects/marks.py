"""What the effects that draw dots and lines share."""

from collections.abc import Callable

from ..pixel import Scalar, lift, switch
from ..pixel.values import V
from .anchors import ANCHORS, Chart, camera_chart, surface_chart
from .colour import luminance_of, tone_of
from .frame import Frame
from .inks import InkEffect
from .parameters import Choice, Toggle

TONE_SCALES = {
    "display": "Paper's share of the area is the tone on screen. For marks large enough to see",
    "linear": "Paper's share is the amount of light. For patterns so fine that the eye blends them",
}


class MarkEffect(InkEffect):
    """An effect whose every pixel is ink or paper."""

    keeps_colours = True

    anchor = Choice(ANCHORS, tip="What the marks are fixed to")
    tone_scale = Choice(TONE_SCALES, tip="What the paper's share of an area stands for")
    smooth = Toggle(False, tip="Anti-alias the marks. Off, every pixel is exactly ink or paper")

    def anchored(self, frame: Frame, on_screen: V, on_chart: Callable[[Chart], V]) -> V:
        charts = camera_chart(frame), surface_chart(frame)
        return switch(self.anchor, on_screen, *map(on_chart, charts))

    def fineness(self, frame: Frame) -> Scalar:
        """What the density of marks is multiplied by. It changes only at the subject's edge."""
        return lift(1)

    def lightness(self, frame: Frame) -> Scalar:
        """The share of paper that this pixel should have."""
        colour = frame.image.rgb
        return switch(self.tone_scale, tone_of(colour), luminance_of(colour))
