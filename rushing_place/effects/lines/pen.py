"""How a pen varies the lines that it draws."""

from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    rounded,
    sample,
    switch,
    vector,
)
from ..flow import polished
from ..frame import Frame
from ..half_size import HalfSize
from ..parameters import Number, Toggle
from . import nib
from .colour_edges import colour_edges
from .edges import AXES
from .hand import tremor
from .pressing import Pressing, pen_number
from .subject_line import LEAST_RADIUS, outside_line
from .weighing import Edge

_CROWD, _MOST_WAVER = 10, 3
"""How far apart lines still crowd each other, and how far they waver, in pixels at 1080p."""
_MERGING, _MOST_MERGING = 5.7, 3.9
"""Edges that nearly touch cannot be placed exactly. With less reach they would make beads."""
_AURA = 72
"""How far lines clear from the subject."""


class Around(NamedTuple):
    subject: Scalar
    """The share of the aura that the subject fills."""
    pattern: Scalar
    """And that edges of colour do."""
    outside: Scalar
    """How far the pixel is beyond the subject's line."""


class Drawn(NamedTuple):
    line: Scalar
    cleared: Scalar
    """The line with its margin."""
    on_edge: Scalar
    """More than 0 on the pixels beside an edge, and much more on its nearer side."""
    reach: Scalar
    """The radius of a blur that carries values from there to the whole line."""


@function
def easing(lines: Scalar, taper: Scalar, crowding: Scalar) -> Scalar:
    """The share of its width that a line keeps, from how many lines are around it."""
    return mix(1, ramp(0.3, 0.85, lines), taper) / (maximum(lines - 1.25, 0) * (crowding * 1.5) + 1)


class Pen(Pressing):
    boil_reach, boil_wave = 2.6, 34

    width = Number(2, range=(0.5, 32), unit="pixels", tip="The width of a line at 1080p")
    smooth = Toggle(False, tip="Anti-alias the lines. Off, each pixel is wholly line or not")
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
    margin = Number(
        0,
        range=(0, 8),
        unit="pixels",
        section="Pen",
        tip="A strip kept clear beside each line, at 1080p, so that it stands out from dots",
    )
    crowding = Number(0, section="Pen", tip="How much lines thin where many lie close together")
    waver = pen_number(
        0, tip="How far lines wander, as if drawn by hand. It is fixed to the surface"
    )
    breaks = pen_number(0, tip="How much the pen's pressure varies, until it leaves the paper")

    def drawn(self, frame: Frame) -> Drawn:
        margin = self._margin(frame)
        drawn, nearby = self._nibbed(frame)
        line = self._with(self.colours, drawn.line, self._colours(frame, nearby))
        line = self._with(self.mesh_outlines, line, frame.hull * self.mesh_outlines)

        outside, beyond = self._around(frame).outside, self._subject_reach(frame)[1]
        # Soft cards leave the subject's matte a little short of 1.
        off_subject = clamp(1.1 - blur(frame.subject, 1.8) * 1.3)
        line, cleared = (
            self._with(self.subject_line, each, clamp(more + 0.5 - outside) * off_subject)
            for each, more in ((line, lift(0)), (drawn.cleared, margin))
        )
        even = polished(vector(line, 0), frame.size).x
        line = switch(self.polish, line, switch(self.smooth, line, even))
        soft = blur(line, maximum(frame.pixels(self.softness), 1.35))
        line = switch(self.softness, line, switch(self.smooth, line, soft))
        reach = maximum(drawn.reach, beyond * (self.subject_line > 0))
        return Drawn(*self._redrawn(frame, line, cleared), drawn.on_edge, reach)

    def _width(self, frame: Frame) -> Scalar:
        width = frame.pixels(self.width)
        return switch(self.smooth, maximum(rounded(width), 1), width)

    def _margin(self, frame: Frame) -> Scalar:
        return switch(self.smooth, rounded(frame.pixels(self.margin)), frame.pixels(self.margin))

    def _force(self, frame: Frame) -> Scalar:
        near = clamp(self._around(frame).subject * 3) * (frame.subject < 0.02)
        return switch(self.halo, self.force(frame), self.force(frame) * (near * -self.halo + 1))

    def _nibbed(self, frame: Frame) -> tuple[Drawn, Scalar]:
        """The lines on edges between pixels, and how many of them are around each pixel."""
        width, margin = self._width(frame), self._margin(frame)
        widest = width * self.heaviest() * self.most_force() * (self.breaks * 0.4 + 1)
        slack = self.waver * frame.pixels(lift(_MOST_WAVER))
        reach = nib.reach_of(widest + margin * 2) + slack
        merging = minimum(frame.pixels(lift(_MERGING)), _MOST_MERGING)
        reach = switch(self.smooth, reach, maximum(reach, merging))
        right, above = (self._edge(frame, axis) for axis in AXES)
        along_x, along_y = nib.share_along(*right, AXES[0]), nib.share_along(*above, AXES[1])
        seeds = nib.seeds_of(along_x, along_y, frame.pixel)
        on_edge = along_x.on_edge + along_y.on_edge

        # One blur carries the widths and, from each edge's nearer side, the hand's tremor.
        across, upward = tremor(frame, right.weight > 0, above.weight > 0)
        shaking = rgba(vector(across * on_edge, upward * on_edge, on_edge), seeds.widths)
        still = rgba(vector(0, 0), seeds.widths)
        spread = blur(switch(self.waver, switch(self.breaks, still, shaking), shaking), reach)
        shake = spread.rgb.x / spread.rgb.z, spread.rgb.y / spread.rgb.z
        tie = (self.smooth - 1) * nib.TIE_SHIFT
        shift_x, shift_y = (switch(self.waver, tie, each * slack + tie) for each in shake)
        crowd = maximum(frame.pixels(lift(_CROWD)), reach * 2, 7)
        near, broad = nib.blurred(seeds.sums, reach, crowd, frame.size)
        found = nib.line_through(
            near, broad, spread.alpha, frame.pixel, reach, crowd, shift_x, shift_y, slack
        )
        # A line of one pixel could break at a corner, or where it steps.
        joins = (found.is_corner | (found.distance < 0.62)) & (
            along_x.is_crossed | along_y.is_crossed
        )
        distance = switch(self.smooth, found.distance * ~joins, found.distance)
        weight = found.width
        pressure = (shake[0] - shake[1]) * 0.5**0.5
        lifted = clamp(pressure * 2.5 + (1.6 - self.breaks)) * (pressure * 0.4 + 1)
        weight = switch(self.breaks, weight, weight * mix(1, lifted, clamp(self.breaks * 2)))

        eased = weight * easing(found.company, self.taper, self.crowding)
        full = switch(self.taper, switch(self.crowding, weight, eased), eased) * width
        cleared = self._cover(distance, (full + margin * 2) * (full > 0.45))
        return Drawn(self._cover(distance, full), cleared, on_edge, reach), found.nearby

    def _redrawn(self, frame: Frame, line: Scalar, cleared: Scalar) -> tuple[Scalar, Scalar]:
        """A line stays by its edge, so it takes none of the move that all marks make as one."""
        both, moved = vector(line, cleared), self.stray(frame)
        # At least a pixel, or exact lines in a small frame would not move at all.
        exact = sample(both, moved * maximum(1 / self.reach(frame), 1))
        both = switch(self.boil, both, switch(self.smooth, exact, sample(both, moved, smooth=True)))
        return both.x, both.y

    def _with(self, weight: Scalar, line: Scalar, more: Scalar) -> Scalar:
        """The lines with those of a kind that needs passes, and is not drawn by the nib."""
        both = clamp(line + switch(self.smooth, more > 0.4, more))
        return switch(weight, line, switch(self.find_in, both, line))

    def _contrast(self, frame: Frame) -> Scalar:
        """How many times its threshold an edge of colour is."""
        return colour_edges(frame, self._width(frame) * self.colours) * (1 / self.colour_step)

    def _colours(self, frame: Frame, lines: Scalar) -> Scalar:
        """An edge that has a line already needs more contrast, and so does a busy texture."""
        around = self._around(frame)
        busy = ramp(0.08, 0.3, around.pattern) * ((1 - frame.subject) * self.crowding)
        force = self._force(frame) * switch(self.crowding, lift(1), busy * -0.75 + 1)
        # Lettering is often faint, but lines for all that is as faint would clog the subject.
        least = minimum(around.subject * 7.5 + 0.75, 1)
        lined = ramp(0.3, 0.7, lines) * mix(2.5, 0.8, frame.subject) + least
        # On the set, what is too faint for a stroke would be a smudge. On a face, it is a brow.
        faintest, full = mix(1, 0.7, frame.subject), mix(2.15, 2.4, frame.subject)
        inked = ramp(faintest, full, self._contrast(frame) * force / lined)
        return inked * clamp(force * 1.3 + 0.2)

    def _around(self, frame: Frame) -> Around:
        pattern = switch(self.colours, lift(0), ramp(0.6, 1.4, self._contrast(frame)))
        half = HalfSize(frame)
        small = half.of(vector(frame.subject, frame.subject * self.force(frame), pattern))
        wide = half.wide_blur(small, frame.pixels(lift(_AURA)))
        outside = outside_line(small, *self._subject_reach(frame))
        outside = switch(self.subject_line, lift(0), outside)
        found = half.stretched(vector(wide.x, wide.z, outside))
        return Around(found.x, found.y, found.z)

    def _subject_reach(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """The usual width of the subject's line, and how far from the subject it can be told.

        The line lies outside, where it spares fingers and hair, and comes to a point at their tips.
        """
        usual = maximum(frame.pixels(self.width), self._width(frame)) * self.subject_line
        radius = (usual * self.most_force() + self._margin(frame)) * 1.8 + 1.5
        return usual, maximum(radius, LEAST_RADIUS)

    def _cover(self, distance: Scalar, width: Scalar) -> Scalar:
        return switch(
            self.smooth, nib.exact_cover(distance, width), nib.smooth_cover(distance, width)
        )

    def _edge(self, frame: Frame, axis: Vector) -> Edge:
        found = self.in_geometry(frame, axis, self._force(frame)), self.in_tone(frame, axis)
        return Edge(*(switch(self.find_in, *pair) for pair in zip(*found, strict=True)))
