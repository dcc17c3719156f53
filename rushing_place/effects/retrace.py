"""Retrace: going over lines again, as a hand does that is searching for the contour."""

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    halved,
    maximum,
    ramp,
    resize,
    rgba,
    sample,
    sqrt,
    vector,
)
from .anchors import ANCHORS
from .form import chart_of
from .frame import Frame
from .grain import grain_place, halved_clouds_on
from .laying import off_its_paper, on_its_paper
from .motif import care
from .parameters import Choice, Number
from .passes.coverage import peak
from .redrawing import RedrawnEffect


class Retrace(RedrawnEffect):
    """Draws the lines so far again, each time a little astray."""

    draws_over = True
    boil_reach, boil_wave = 60, 300

    scatter = Number(5.5, range=(0, 32), unit="pixels", tip="How far the new lines stray, at 1080p")
    stroke_length = Number(
        130, range=(16, 600), unit="pixels", tip="How far one runs before it turns back or lifts"
    )
    strength = Number(0.6, tip="How dark the new lines are, beside the first")
    anchor = Choice(ANCHORS, tip="What the straying is fixed to")

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"lines": clamp(peak(on_its_paper(frame) - self._retraced(frame)))}

    def picture(self, frame: Frame) -> Rgba:
        return off_its_paper(frame, self._retraced(frame))

    def _retraced(self, frame: Frame) -> Vector:
        chart = chart_of(frame, grain_place(frame, self.anchor).rgb)
        size = frame.pixels(self.stroke_length)
        reach = frame.pixels(self.scatter) * self.size_by_paint(frame)
        # A contour has a surface on each side. The subject's own must go with the subject.
        weight = halved(frame.subject, frame.size) * 30 + 1
        noise = rgba(halved_clouds_on(frame, chart, size) * weight, weight)
        spread = blur(halved(noise, frame.size * 0.5), size * 0.075)
        paper = maximum(frame.earlier_paper, on_its_paper(frame), 1e-3)
        hand, drawn = spread.rgb / spread.alpha, 1 - on_its_paper(frame) / paper
        # Only long, lone contours are searched for. Doubled, an eye or a mouth would be a scrawl.
        crowding = halved(halved(vector(drawn.y, care(frame)), frame.size), frame.size * 0.5)
        around = blur(crowding, size * 0.0625)
        freedom = 1 - maximum(ramp(0.07, 0.2, around.x), ramp(0.55, 0.9, around.y)) * 0.75
        stretched = resize(rgba(hand, freedom), frame.size)
        hand, reach = stretched.rgb, reach * stretched.alpha
        # Each lock of hair has noise of its own, and blurring them together leaves little.
        hand *= 1.5 / sqrt(dot(hand, hand) + 0.05)
        tries = (
            (vector(hand.x, hand.y), hand.z),
            (vector(hand.z, hand.x) * -1, hand.y),
            (vector(hand.y, hand.z) * -1.6, hand.x - 0.8),
        )
        left = 1 - drawn * (1 - clamp(0.4 - hand.z * 0.4 - hand.x * 0.3) * self.strength)
        for push, pressure in tries:
            again = sample(drawn, push * reach, smooth=True)
            left *= 1 - again * (clamp(pressure * 0.6 + 0.7) * self.strength)
        return left * paper
