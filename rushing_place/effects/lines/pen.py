"""Inking the traced lines, with those of colour and the subject, and finishing them."""

from typing import NamedTuple

from ...pixel import (
    Scalar,
    blur,
    clamp,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    sample,
    softened,
    switch,
    unless_absent,
    vector,
)
from ..distance import is_sky
from ..flow import polished
from ..frame import Frame
from ..parameters import Number, Toggle
from . import nib
from .colour_edges import Found
from .tracing import Traced, Tracing

_ON_PALE = 1.75
"""On a pale face, colours up to this many times as light as the blacks are filled too."""


class Drawn(NamedTuple):
    line: Scalar
    cleared: Scalar
    """The line with its margin."""
    on_edge: Scalar
    """More than 0 on the pixels beside an edge, and much more on its nearer side."""
    reach: Scalar
    """The radius of a blur that carries values from there to the whole line."""
    black: Scalar
    """More than 0 where the line is the fill of a black."""
    within_black: Scalar
    """The same but for its rim. There, a gap in the fill stands for a line."""


class Pen(Tracing):
    boil_reach, boil_wave = 2.6, 34

    softness = Number(
        0,
        range=(0, 16),
        unit="pixels",
        section="Pen",
        when={"smooth": (True,)},
        tip="How far the edges of lines are blurred at 1080p, as by a soft pencil",
    )
    polish = Toggle(
        False,
        section="Pen",
        when={"smooth": (True,)},
        tip="Smooth lines along their length, so that render noise does not make them shimmer",
    )

    def drawn(self, frame: Frame) -> Drawn:
        traced, margin = self.traced(frame), self.margin_width(frame)
        line = self._cover(traced.distance, traced.width)
        line, *blacks = self._with_colours(frame, traced, line)
        hulls = self._with(self.mesh_outlines, line, frame.hull * self.mesh_outlines)
        line = unless_absent(frame.hull, hulls, otherwise=line)
        cleared = self._cover(traced.distance, (traced.width + margin * 2) * (traced.width > 0.45))

        # Soft cards leave the subject's matte a little short of 1.
        off_subject = clamp(1.1 - softened(frame.subject) * 0.86 - frame.subject * 0.44)
        # A snowflake in front of it is no gap to be inked.
        off_subject = self.off_flecks(frame, off_subject, clamp(self.fine_particles * 1.25))

        def outlined(cover: Scalar, beyond: Scalar) -> Scalar:
            more = clamp(beyond + 0.5 - traced.outside) * off_subject
            both = self._with(self.subject_line, cover, more)
            return unless_absent(frame.subject, both, otherwise=cover)

        line, cleared = outlined(line, lift(0)), outlined(cleared, margin)
        even = polished(vector(line, 0), frame.size).x
        line = switch(self.polish, line, switch(self.smooth, line, even))
        soft = blur(line, maximum(frame.pixels(self.softness), 1.35))
        line = switch(self.softness, line, switch(self.smooth, line, soft))
        beyond = self.subject_reach(frame)[1] * (self.subject_line > 0)
        reach = maximum(self.nib_reach(frame), beyond)
        return Drawn(*self._redrawn(frame, line, cleared), traced.on_edge, reach, *blacks)

    def _cover(self, distance: Scalar, width: Scalar) -> Scalar:
        return switch(
            self.smooth, nib.exact_cover(distance, width), nib.smooth_cover(distance, width)
        )

    def _with(self, weight: Scalar, line: Scalar, more: Scalar) -> Scalar:
        """The lines with those of a kind that needs passes, and is not drawn by the nib."""
        both = clamp(line + switch(self.smooth, more > 0.4, more))
        return switch(weight, line, switch(self.find_in, both, line))

    def _with_colours(self, frame: Frame, traced: Traced, line: Scalar) -> list[Scalar]:
        """The lines with those of colour, and then `Drawn`'s two blacks."""
        around, subject, force = traced.around, frame.subject, self.force(frame)
        found = traced.colour_edges.found(
            around.on_pale * (self.blacks * _ON_PALE), 1 - around.on_features
        )
        inked = self._inked(frame, found, traced.colour_gain)
        # A dark sky is only a backdrop, and a holdout has no colour at all.
        on_set = switch(self.set_blacks, lift(0), ~is_sky(frame) * self.set_blacks)
        limit = mix(on_set, 1, subject) * self.blacks
        is_inked = clamp(force * 4) * (frame.source.alpha > 0.5)
        black = clamp((limit - found.value) / found.value_slope + (limit > 0) * 0.5) * is_inked
        within = clamp((limit - found.value_around - found.value_slope * 5) * 80) * is_inked
        # Within a black, lines are left as paper.
        inked = switch(self.blacks, inked, (inked | black) - line * within * 2)
        is_lash = (inked > 0.5) & (found.value < self.blacks * (_ON_PALE * 1.2))
        fills = (self._if_filled(each) for each in (black | (is_lash * subject), black * within))
        return [self._with(self.colours, line, inked * clamp(force * 1.3 + 0.2)), *fills]

    def _inked(self, frame: Frame, found: Found, gain: Scalar) -> Scalar:
        """The set is traced, but for its darkest marks. On a face, a faint mark is a brow."""
        per_step = gain * self.force(frame) * (1 / self.colour_step)
        pressure = ramp(0.85, 1.15, found.step * per_step * minimum(gain, 1))
        # A busy texture on the set must not outweigh the contours of what bears it.
        firmness, width = ramp(0.35, 0.95, gain), self.nib_width(frame) * self.colours * 0.72
        along = nib.smooth_cover(found.distance, pressure * firmness * width)
        of_set = along | (ramp(2.2, 4.2, found.mark * per_step) * firmness)
        both = mix(of_set, ramp(0.7, 2.4, found.strength * per_step), frame.subject)
        return unless_absent(frame.subject, both, otherwise=of_set)

    def _if_filled(self, black: Scalar) -> Scalar:
        black = switch(self.find_in, switch(self.blacks, lift(0), black), lift(0))
        return switch(self.colours, lift(0), black)

    def _redrawn(self, frame: Frame, line: Scalar, cleared: Scalar) -> tuple[Scalar, Scalar]:
        """A line stays by its edge, so it takes none of the move that all marks make as one."""
        both, moved = vector(line, cleared), self.stray(frame)
        # At least a pixel, or exact lines in a small frame would not move at all.
        exact = sample(both, moved * maximum(1 / self.reach(frame), 1))
        both = switch(self.smooth, exact, sample(both, moved, smooth=True))
        return switch(self.boil, line, both.x), switch(self.boil, cleared, both.y)
