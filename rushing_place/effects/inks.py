"""What the effects that print in one ink on one paper share."""

from ..pixel import Rgba, Scalar, rgba, switch
from ..pixel.graph import Node
from .frame import Frame
from .laying import film_alpha, laid
from .masking import MaskedEffect
from .parameters import Colour, Toggle


class InkEffect(MaskedEffect):
    ink = Colour("#000000", tip="The colour of dark tones")
    paper = Colour("#ffffff", tip="The colour of light tones")
    clear_paper = Toggle(False, tip="Leave the paper transparent, so that only ink has alpha")

    def coverage(self, frame: Frame) -> Scalar:
        """How much ink lies on this pixel, from 0 to 1."""
        raise NotImplementedError

    def blank(self, frame: Frame) -> Rgba:
        return rgba(self.paper, film_alpha(frame) * ~self.clear_paper)

    def picture(self, frame: Frame) -> Rgba:
        return laid(self.blank(frame), rgba(self.ink, film_alpha(frame)), self.coverage(frame))

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"marks": self.coverage(frame)}

    def backing(self, frame: Frame) -> dict[str, Node]:
        return super().backing(frame) | {"ground": self.blank(self.seen(frame)).node}

    def is_on_clear(self, frame: Frame) -> Scalar:
        return self.clear_paper

    def outputs(self, frame: Frame) -> dict[str, Node]:
        inks = {"earlier_ink": self.ink.node, "earlier_paper": self.paper.node}
        is_clear = switch(self.enabled, frame.earlier_clear, self.is_on_clear(frame))
        return super().outputs(frame) | inks | {"earlier_clear": is_clear.node}
