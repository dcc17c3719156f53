"""What the effects that draw dots and lines share."""

from collections.abc import Callable

from ..pixel import Rgba, Scalar, lift, mix, rgba, switch
from ..pixel.graph import Node
from ..pixel.values import V
from .anchors import ANCHORS, Chart, camera_chart, surface_chart
from .frame import Frame
from .laying import film_alpha, laid
from .painted_control import PaintedEffect
from .parameters import Choice, Number, Toggle
from .redrawing import RedrawnEffect
from .toning import TonedEffect


def fineness_of(effect: PaintedEffect, frame: Frame, on_subject: Scalar, anchor: Scalar) -> Scalar:
    """What the density of an effect's marks is multiplied by, on the subject and on paint."""
    finer = switch(on_subject, lift(1), (frame.subject > 0.5) * on_subject + 1)
    return finer / effect.pattern_size_by_paint(frame, anchor < 0.5)


class MarkEffect(TonedEffect, RedrawnEffect):
    """An effect whose every pixel is ink or paper."""

    keeps_colours = True

    anchor = Choice(ANCHORS, tip="What the marks are fixed to")
    smooth = Toggle(False, tip="Anti-alias the marks. Off, every pixel is exactly ink or paper")
    overprint = Toggle(False, tip="Print over the picture so far, and not on paper")
    opacity = Number(1, when={"overprint": (True,)}, tip="How fully the ink hides the picture")
    finer_subject = Number(
        0, section="Subject and Distance", tip="How much finer the marks on the subject are"
    )

    def anchored(self, frame: Frame, on_screen: V, on_chart: Callable[[Chart], V]) -> V:
        charts = camera_chart(frame), surface_chart(frame)
        return switch(self.anchor, on_screen, *map(on_chart, charts))

    def fineness(self, frame: Frame) -> Scalar:
        return fineness_of(self, frame, self.finer_subject, self.anchor)

    def picture(self, frame: Frame) -> Rgba:
        ground = switch(self.overprint, self.blank(frame), frame.image)
        return laid(ground, rgba(self.ink, film_alpha(frame)), self.layers(frame)["marks"])

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        marks = self.with_solid_shade(frame, self.coverage(frame))
        marks = switch(self.solid_shade, marks, switch(self.smooth, marks > 0.5, marks))
        return {"marks": marks * mix(1, self.opacity, self.overprint)}

    def backing(self, frame: Frame) -> dict[str, Node]:
        return super().backing(frame) | {
            "fresh": (self.share_applied(frame) * ~self.overprint).node
        }

    def is_on_clear(self, frame: Frame) -> Scalar:
        return switch(self.overprint, self.clear_paper, frame.earlier_clear)

    def seen(self, frame: Frame) -> Frame:
        seen = super().seen(frame)
        seen.image = switch(self.overprint, seen.image, frame.image)
        return seen
