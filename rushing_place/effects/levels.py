"""Levels: the head of every look, which fits the picture's tones to the effects."""

from ..pixel import Rgba, Scalar, clamp, function, maximum, rgba
from ..pixel.graph import Node
from .effect import Effect
from .frame import Frame
from .parameters import Number
from .passes.inputs import SHADE_LIGHT, SUBJECT_DEPTH


@function
def levelled(image: Rgba, gain: Scalar, lift: Scalar, response: Scalar, rest: Scalar) -> Rgba:
    """The curve is that of `bent`. Working out `rest` here would cost a copy of the picture."""
    stretched = clamp(image.rgb * gain + lift)
    return rgba(stretched / (stretched * rest + response), image.alpha)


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
    shade_below = Number(
        SHADE_LIGHT,
        range=(0.001, 100),
        section="Drawing",
        tip="Surfaces with less light than this are in shade. A sun of strength 3 gives about 1",
    )
    subject_distance = Number(
        SUBJECT_DEPTH,
        range=(0.001, 100_000),
        unit="metres",
        section="Drawing",
        tip="Lines and marks thin beyond this distance",
    )
    night_sky = Number(
        0,
        section="Drawing",
        tip="At 1 a black or grey sky is inked as the night, and not left bare",
    )

    def picture(self, frame: Frame) -> Rgba:
        gain = 1 / maximum(self.white - self.black, 1e-4)
        response = self.middle / (1 - self.middle)
        return levelled(frame.image, gain, -self.black * gain, response, 1 - response)

    def outputs(self, frame: Frame) -> dict[str, Node]:
        drawing = {"shade_light": self.shade_below, "subject_depth": self.subject_distance}
        drawing["is_night"] = self.night_sky
        return super().outputs(frame) | {name: each.node for name, each in drawing.items()}
