"""Outline: an inker's lines on contours, creases and edges of colour."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    lift,
    maximum,
    medium_blur,
    mix,
    rgba,
    switch,
    vector,
)
from ..pixel.graph import Node
from .colour import tone_of
from .fading import blackout, outstanding
from .frame import Frame
from .half_size import HalfSize
from .laying import film_alpha, laid
from .lines.pen import Drawn, Pen
from .parameters import Colour, Number, Toggle

_own_colour = partial(Colour, when={"match_inks": (False,)})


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
    match_inks = Toggle(True, tip="Use the ink and paper of the effect above, if it has them")
    ink = _own_colour("#000000", tip="The colour of lines over light tones")
    paper = _own_colour("#ffffff", tip="The colour of lines over dark tones")
    on_paper = Toggle(False, section="Ink", tip="Draw on blank paper, in place of the picture")
    clear_paper = Toggle(
        False,
        section="Ink",
        when={"on_paper": (True,)},
        tip="Leave that paper transparent, so that only the lines have alpha",
    )

    def picture(self, frame: Frame) -> Rgba:
        drawn, (ink, paper) = self.drawn(frame), self._inks(frame)
        is_light, margin = self._sides(frame)
        ground, is_clear = self._ground(frame), self._is_clear(frame)
        cleared = rgba(mix(paper, ink, is_light), film_alpha(frame) * (is_light | ~is_clear))
        ground = switch(self.margin, ground, laid(ground, cleared, margin))

        # A black is ink even over solid marks, which must not show through the gaps in it.
        bared = laid(ground, rgba(paper, film_alpha(frame) * ~is_clear), drawn.within_black)
        bared = switch(self.on_paper, bared, switch(self.margin, ground, bared))
        ground = switch(self.blacks, ground, bared)
        off_black = switch(self.split, is_light, is_light & ~(drawn.black > 0))
        is_light = switch(self.blacks, is_light, off_black)

        dark = switch(self.tint, ink, mix(ink, _darker_beneath(frame, drawn), self.tint))
        # A line is opaque whatever is behind it. On clear paper, a light one is a gap in the ink.
        return laid(ground, rgba(mix(dark, paper, is_light), ~(is_light & is_clear)), drawn.line)

    def layers(self, frame: Frame) -> dict[str, Scalar]:
        return {"lines": self.drawn(frame).line}

    def backing(self, frame: Frame) -> dict[str, Node]:
        amount = self.share_applied(frame)
        margin = switch(self.margin, lift(0), self._sides(frame)[1] * amount)
        fresh = amount * self.on_paper
        return {"ground": self._ground(frame).node, "fresh": fresh.node, "margin": margin.node}

    def outputs(self, frame: Frame) -> dict[str, Node]:
        is_clear = frame.earlier_clear | (self.clear_paper & self.on_paper & self.enabled)
        return super().outputs(frame) | {"earlier_clear": is_clear.node}

    def _inks(self, frame: Frame) -> tuple[Vector, Vector]:
        ink = switch(self.match_inks, self.ink, frame.earlier_ink)
        return ink, switch(self.match_inks, self.paper, frame.earlier_paper)

    def _is_clear(self, frame: Frame) -> Scalar:
        return (self.clear_paper & self.on_paper) | (frame.earlier_clear & self.match_inks)

    def _ground(self, frame: Frame) -> Rgba:
        blank = rgba(self._inks(frame)[1], film_alpha(frame) * ~self._is_clear(frame))
        return switch(self.on_paper, frame.image, blank)

    def _sides(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """Whether the line is light here, and how much of the pixel its margin clears."""
        drawn, ground = self.drawn(frame), self._ground(frame)
        # Where the film is transparent there is no tone, and a contour there is dark, as on paper.
        on_paper = mix(tone_of(self._inks(frame)[1]), tone_of(ground.rgb), ground.alpha)
        plain, on_edge = mix(1, tone_of(frame.source.rgb), frame.source.alpha), drawn.on_edge > 0
        marked = vector(on_paper, on_edge, frame.brightness)
        whole = switch(self.split_by_marks, _weighed(plain, on_edge), marked)
        half = HalfSize(frame)
        small = half.of(whole)
        drawing = blur(small.x, _halved_radius(frame.pixels(lift(5))))
        weighed = switch(self.split_by_marks, small, _weighed(drawing, small.y))
        spread = blur(weighed, _halved_radius(drawn.reach))
        by_marks = switch(self.split_by_marks, lift(0), drawing)
        # Light lines would be all that is left after a fade to black.
        mean = half.mean(vector(outstanding(small.z), half.sky))
        shown = switch(self.split_by_marks, lift(1), half.filled(blackout(mean.x, mean.y) < 0.5))
        found = half.stretched(vector(spread.x, spread.y * shown, by_marks))
        is_light = switch(self.split, lift(0), found.x < found.y * self.split)
        tone = switch(self.split_by_marks, plain, found.z)
        # No margin where the ground already sets the line off, or it would show as a second line.
        return is_light, drawn.cleared * abs(is_light - (tone > self.split))


def _weighed(tone: Scalar, on_edge: Scalar) -> Vector:
    """For one answer across a line's width. The brighter side counts for more."""
    weight = (on_edge + 0.002) * (tone + 0.05)
    return vector(weight * tone, weight)


def _halved_radius(radius: Scalar) -> Scalar:
    return maximum(radius * 0.45, 1)


def _darker_beneath(frame: Frame, drawn: Drawn) -> Vector:
    """Of the nearer surface. Squaring a colour deepens it, where dimming would only grey it."""
    on_edges = rgba(frame.image.rgb * drawn.on_edge, drawn.on_edge)
    spread = medium_blur(on_edges, drawn.reach * 2, frame.size)
    beneath = spread.rgb / spread.alpha
    return beneath * beneath * 0.5
