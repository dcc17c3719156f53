"""Boil: a drawing that is made again every few frames, as a hand would make it."""

from typing import ClassVar

from ..pixel import Scalar, Vector, floor, fract, function, lift, maximum, rounded, switch, vector
from .frame import Frame
from .masking import MaskedEffect
from .noise import SMOOTH_NOISE
from .parameters import REFERENCE_HEIGHT, Count, Number

_FLAT = vector(1, 1, 0)


@function
def drawing_seed(frame_number: Scalar, hold: Scalar, cycle: Scalar) -> Vector:
    """Two numbers from 0 to 1 for the drawing that a frame shows. The first begins on frame 1."""
    drawing = floor((frame_number - 0.5) / maximum(rounded(hold), 1))
    # With no cycle this divides by zero, which gives zero.
    drawing -= floor((drawing + 0.5) / rounded(cycle)) * rounded(cycle)
    # Exact in float32. One drawing is always far from the next, and 65,536 are all different.
    rounds = floor(drawing * (1 / 256))
    steps = vector(97 / 256, 59 / 256) * (drawing - rounds * 256)
    return fract(steps + vector(37 / 256, 22 / 256) * rounds + vector(0.25, 0.125))


class RedrawnEffect(MaskedEffect):
    boil_reach: ClassVar[float] = 7
    """About the spacing of its marks, in pixels at 1080p. At full boil they stray this far."""
    boil_wave: ClassVar[float] = 70
    """Marks this far apart stray different ways. At 0, as for a printed screen, all move as one."""

    boil = Number(
        0, section="Boil", tip="How much each drawing differs from the last. At 0, all is still"
    )
    hold = Count(2, section="Boil", range=(1, 240), tip="Frames for each drawing")
    cycle = Count(
        0, section="Boil", range=(0, 240), tip="Drawings before they repeat. At 0, they never do"
    )

    def seen(self, frame: Frame) -> Frame:
        seen = super().seen(frame)
        way, reach = self._seed(frame) * 2 - _FLAT, self.reach(frame)
        if self.boil_wave:
            # A little boil only bends marks. Much of it also moves them all on to new places.
            moved = way * (reach * self.boil * 2) + self.stray(frame)
        else:
            moved = rounded(way * maximum(reach * 2, 1.5))
        seen.boil, seen.wander = self.boil, switch(self.boil, vector(0, 0), moved)
        return seen

    def reach(self, frame: Frame) -> Scalar:
        return frame.pixels(self.boil * self.boil_reach)

    def stray(self, frame: Frame) -> Vector:
        """How far this drawing's marks lie from their places, each its own way, in pixels."""
        place = frame.still_place(lift(REFERENCE_HEIGHT / self.boil_wave))
        return SMOOTH_NOISE.at(place + self._seed(frame) * 128) * (_FLAT * self.reach(frame))

    def _seed(self, frame: Frame) -> Vector:
        return drawing_seed(frame.frame_number, self.hold, self.cycle)
