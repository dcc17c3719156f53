"""Outline: an inker's lines on contours, creases and edges of colour."""

from functools import partial

from ..pixel import Rgba, Scalar, Vector, blur, lift, maximum, mix, rgba, switch, vector
from .colour import tone_of
from .frame import Frame
from .lines.pen import Drawn, Pen
from .parameters import Colour, Number, Toggle

_own_colour = partial(Colour, section="Ink", when={"match_inks": (False,)})


class Outline(Pen):
    """Ink lines on contours, creases and edges of colour, light over dark and dark over light."""

    keeps_colours = draws_over = True

    split = Number(
        0.45, section="Ink", tip="Lines are light where the tone around them is below this"
    )
    split_by_marks = Toggle(
        False,
        section="Ink",
        tip="Take that tone from what the effects above have drawn, and not from the plain picture",
    )
    tint = Number(
        0, section="Ink", tip="How far dark lines take a darker shade of the colour beneath"
    )
    match_inks = Toggle(
        True, section="Ink", tip="Use the ink and paper of the effect above, if it has them"
    )
    ink = _own_colour("#000000", tip="The colour of lines over light tones")
    paper = _own_colour("#ffffff", tip="The colour of lines over dark tones")
    on_paper = Toggle(False, section="Ink", tip="Draw on blank paper, in place of the picture")

    def picture(self, frame: Frame) -> Rgba:
        drawn = self.drawn(frame)
        ink = switch(self.match_inks, self.ink, frame.earlier_ink)
        paper = switch(self.match_inks, self.paper, frame.earlier_paper)
        ground = switch(self.on_paper, frame.image.rgb, paper)

        drawing = blur(tone_of(ground), maximum(frame.pixels(lift(5)), 3))
        tone = switch(self.split_by_marks, tone_of(frame.source.rgb), drawing)
        is_light = switch(self.split, lift(0), _is_dark_around(tone, drawn, self.split))
        # No margin where the ground already sets the line off, or it would show as a second line.
        margin = drawn.cleared * abs(is_light - (tone > self.split))
        ground = switch(self.margin, ground, mix(ground, mix(paper, ink, is_light), margin))

        dark = switch(self.tint, ink, mix(ink, _darker_beneath(frame, drawn), self.tint))
        return rgba(mix(ground, mix(dark, paper, is_light), drawn.line), frame.image.alpha)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"lines": self.drawn(frame).line}


def _is_dark_around(tone: Scalar, drawn: Drawn, split: Scalar) -> Scalar:
    """One answer across a line's width. The brighter side counts for more, so both must be dark."""
    weight = ((drawn.on_edge > 0) + 0.002) * (tone + 0.05)
    spread = blur(vector(weight * tone, weight), maximum(drawn.reach, 3))
    return spread.x < spread.y * split


def _darker_beneath(frame: Frame, drawn: Drawn) -> Vector:
    """Of the nearer surface. Squaring a colour deepens it, where dimming would only grey it."""
    spread = blur(rgba(frame.image.rgb * drawn.on_edge, drawn.on_edge), drawn.reach * 2)
    beneath = spread.rgb / spread.alpha
    return beneath * beneath * 0.5
