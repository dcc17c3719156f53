"""Retrace: going over lines again, as a hand does that is searching for the contour."""

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    maximum,
    quartered,
    ramp,
    rgba,
    sample,
    sqrt,
    switch,
    vector,
)
from .anchors import ANCHORS
from .frame import Frame
from .grain import grain_place, small_clouds
from .half_size import HalfSize
from .laying import off_its_paper, on_its_paper
from .motif import care
from .parameters import Choice, Count, Number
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
    tries = Count(3, range=(1, 3), tip="How many times the lines are drawn again")
    firm_subject = Number(0, tip="How fully the first line keeps its strength on the subject")
    anchor = Choice(ANCHORS, tip="What the straying is fixed to")

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"lines": clamp(peak(on_its_paper(frame) - self._retraced(frame)))}

    def picture(self, frame: Frame) -> Rgba:
        return off_its_paper(frame, self._retraced(frame))

    def _retraced(self, frame: Frame) -> Vector:
        half, size = HalfSize(frame), frame.pixels(self.stroke_length)
        paper = maximum(frame.earlier_paper, on_its_paper(frame), 1e-3)
        drawn = 1 - on_its_paper(frame) / paper
        small = quartered(half.of(vector(drawn.y, care(frame), frame.subject)), frame.size)
        noise = small_clouds(frame, grain_place(frame, self.anchor), size, share=0.25)
        # A contour has a surface on each side. The subject's own must go with the subject.
        weight = small.z * 30 + 1
        spread = blur(rgba(noise * weight, weight), size * 0.075)
        hand = spread.rgb / spread.alpha
        # Each lock of hair has noise of its own, and blurring them together leaves little.
        hand *= 1.5 / sqrt(dot(hand, hand) + 0.05)
        # Only long, lone contours are searched for. Doubled, an eye or a mouth would be a scrawl.
        around = blur(small, size * 0.0625)
        freedom = 1 - maximum(ramp(0.07, 0.2, around.x), ramp(0.55, 0.9, around.y)) * 0.75
        stretched = half.stretched(rgba(hand, freedom * frame.pixels(self.scatter)))
        hand, reach = stretched.rgb, stretched.alpha * self.size_by_paint(frame)
        tries = (
            (vector(hand.x, hand.y), hand.z),
            (vector(hand.z, hand.x) * -1, hand.y),
            (vector(hand.y, hand.z) * -1.6, hand.x - 0.8),
        )
        lifting = clamp(0.4 - hand.z * 0.4 - hand.x * 0.3) * (1 - frame.subject * self.firm_subject)
        left = [1 - drawn * (1 - lifting * self.strength)]
        for push, pressure in tries:
            again = sample(drawn, push * reach, smooth=True)
            left.append(left[-1] * (1 - again * (clamp(pressure * 0.6 + 0.7) * self.strength)))
        return switch(self.tries, *left) * paper
