"""What the effects that print in one ink on one paper share."""

from ..pixel import Rgba, Scalar, mix, rgba
from ..pixel.graph import Node
from .frame import Frame
from .masking import MaskedEffect
from .parameters import Colour


class InkEffect(MaskedEffect):
    ink = Colour("#000000", tip="The colour of dark tones")
    paper = Colour("#ffffff", tip="The colour of light tones")

    def coverage(self, frame: Frame) -> Scalar:
        """How much ink lies on this pixel, from 0 to 1."""
        raise NotImplementedError

    def picture(self, frame: Frame) -> Rgba:
        return rgba(mix(self.paper, self.ink, self.coverage(frame)), frame.image.alpha)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"marks": self.coverage(frame)}

    def outputs(self, frame: Frame) -> dict[str, Node]:
        inks = {"earlier_ink": self.ink.node, "earlier_paper": self.paper.node}
        return super().outputs(frame) | inks
