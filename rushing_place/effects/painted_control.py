"""Steering an effect by a colour that the artist paints on a mesh."""

from functools import partial

from ..pixel import Scalar, Vector, clamp, dot, function, halved, lift, mix, switch, vector
from .effect import Effect
from .frame import Frame
from .parameters import Choice, Number, Toggle

CHANNELS = {
    name: f"It follows the paint's {name}, which white has too" for name in ("red", "green", "blue")
}

_SECTION, _FOLLOWING = "Painted Control", {"follow_paint": (True,)}
_painted = partial(Number, section=_SECTION, when=_FOLLOWING)


@function
def channel_of(colour: Vector, index: Scalar) -> Scalar:
    return clamp(dot(colour, clamp(1 - abs(vector(0, 1, 2) - index))))


class PaintedEffect(Effect):
    follow_paint = Toggle(
        False,
        label="Painted Control",
        section=_SECTION,
        tip="Change its strength and size where you have painted on a mesh",
    )
    paint_channel = Choice(
        CHANNELS,
        label="Channel",
        section=_SECTION,
        when=_FOLLOWING,
        tip="Three effects can each follow their own paint",
    )
    painted_size = _painted(2, range=(0.1, 4), tip="What its main size is multiplied by on paint")
    painted_strength = _painted(1, tip="Its strength on paint")
    unpainted_strength = _painted(1, tip="Its strength everywhere else")

    def paint(self, frame: Frame) -> Scalar:
        return channel_of(frame.control, self.paint_channel)

    def size_by_paint(self, frame: Frame, paint: Scalar | None = None) -> Scalar:
        """What the effect multiplies its main size by."""
        scale = mix(1, self.painted_size, self.paint(frame) if paint is None else paint)
        return switch(self.follow_paint, lift(1), scale)

    def small_size_by_paint(self, frame: Frame) -> Scalar:
        """The same for work at half the frame's size."""
        return self.size_by_paint(frame, halved(self.paint(frame), frame.size))

    def pattern_size_by_paint(self, frame: Frame, is_on_screen: Scalar) -> Scalar:
        """The same for a pattern. One on the screen would be bent by any change but a step."""
        paint = self.paint(frame)
        return self.size_by_paint(frame, mix(paint, paint > 0.5, is_on_screen))

    def strength_by_paint(self, frame: Frame) -> Scalar:
        strength = mix(self.unpainted_strength, self.painted_strength, self.paint(frame))
        return switch(self.follow_paint, lift(1), strength)
