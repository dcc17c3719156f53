"""Tracing lines through the edges between pixels.

A line's place is found at full size. Its weight changes slowly, and is worked out at half of that.
"""

from typing import NamedTuple

from ...pixel import (
    AXES,
    Rgba,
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
    switch,
    unless_absent,
    vector,
)
from ..frame import Frame
from ..half_size import HalfSize
from ..parameters import Number, Toggle
from . import nib
from .colour_edges import ColourEdges
from .hand import tremor
from .pressing import Pressing, pen_number
from .subject_line import LEAST_RADIUS, outside_line
from .surroundings import AURA, Around, to_spread
from .weighing import Edge

_CROWD, _MOST_WAVER = 10, 3
"""How far apart lines still crowd each other, and how far they waver, in pixels at 1080p."""
_MERGING, _MOST_MERGING = 5.7, 3.9
"""Edges that nearly touch cannot be placed exactly. With less reach they would make beads."""


class Traced(NamedTuple):
    distance: Scalar
    """To the middle of the nearest line."""
    width: Scalar
    outside: Scalar
    """How far the pixel is beyond the subject's line."""
    on_edge: Scalar
    colour_edges: ColourEdges
    colour_gain: Scalar
    around: Around


class Weights(NamedTuple):
    """What changes slowly along a line."""

    found: Rgba
    """The middle of the crowd, the line's weight, and the gain for edges of colour."""
    outside: Scalar
    around: Around


@function
def easing(lines: Scalar, taper: Scalar, crowding: Scalar) -> Scalar:
    """The share of its width that a line keeps, from how many lines are around it."""
    # At half size, a lone line counts as little as 0.8 where it falls between two pixels.
    tapered = mix(1, ramp(0.28, 0.77, lines), taper)
    return tapered / (maximum(lines - 1.25, 0) * (crowding * 1.5) + 1)


class Tracing(Pressing):
    width = Number(2, range=(0.5, 32), unit="pixels", tip="The width of a line at 1080p")
    smooth = Toggle(False, tip="Anti-alias the lines. Off, each pixel is wholly line or not")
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

    def traced(self, frame: Frame) -> Traced:
        right, above = (self._edge(frame, axis) for axis in AXES)
        along_x, along_y = (
            nib.share_along(edge.crossing, axis)
            for edge, axis in zip((right, above), AXES, strict=True)
        )
        seeds = nib.seeds_of(along_x.packed, along_y.packed, frame.pixel.x, frame.pixel.y)
        on_edge, gap = seeds.on_edge, clamp(maximum(right.gap, above.gap))
        colours = ColourEdges(frame, self.nib_width(frame) * self.colours, gap)
        found, outside, around = self._weights(frame, seeds, on_edge, colours)

        shake, slack = self._shake(frame, along_x, along_y, on_edge), self._slack(frame)
        tie = (self.smooth - 1) * nib.TIE_SHIFT
        shift = (switch(self.waver, tie, each * slack + tie) for each in (shake.x, shake.y))
        line = nib.line_through(
            seeds.sums, found, frame.pixel, self.nib_reach(frame), slack, *shift
        )
        # A line of one pixel could break at a corner, or where it steps.
        is_corner = line.is_bent & (HalfSize(frame).stretched(around.lines) < 1.8)
        joins = (is_corner | (line.distance < 0.62)) & (along_x.is_crossed | along_y.is_crossed)
        distance = switch(self.smooth, line.distance * ~joins, line.distance)
        width = self._pressed(found.rgb.z * self.nib_width(frame), shake)
        return Traced(distance, width, outside, on_edge, colours, found.alpha, around)

    def _weights(
        self, frame: Frame, seeds: nib.Seeds, on_edge: Scalar, colours: ColourEdges
    ) -> Weights:
        half, reach = HalfSize(frame), self.nib_reach(frame)
        small_seeds = half.of(seeds.sums)
        crowd = nib.crowd_of(small_seeds, maximum(frame.pixels(lift(_CROWD)), reach * 2, 7))
        # These travel together, since halving or stretching costs the same for one channel as four.
        subject = self._subject(frame)
        forced = switch(self.subject_line, lift(0), subject * self.force(frame))
        small = half.of(rgba(vector(subject, forced, subject * on_edge), seeds.widths))
        around = self._around(frame, small.rgb.x, colours, crowd.lines)
        eased = small.alpha * easing(crowd.lines, self.taper, self.crowding)
        count = small_seeds.rgb.x + small_seeds.rgb.y
        spread = nib.carried(vector(eased, small.rgb.z, count), reach)
        weight = spread.x / spread.z * self._by_halo(around, spread.y / spread.z)

        outside = outside_line(small.rgb, *self.subject_reach(frame))
        outside = unless_absent(frame.subject, outside, otherwise=lift(0))
        outside = switch(self.subject_line, lift(0), outside)
        gain = switch(self.find_in, self._colour_gain(around) * colours.share, lift(0))
        last = switch(self.colours, outside, gain)
        found = half.stretched(rgba(vector(crowd.middle_x, crowd.middle_y, weight), last))
        return Weights(found, switch(self.colours, found.alpha, half.stretched(outside)), around)

    def nib_width(self, frame: Frame) -> Scalar:
        width = frame.pixels(self.width)
        return switch(self.smooth, maximum(rounded(width), 1), width)

    def margin_width(self, frame: Frame) -> Scalar:
        return switch(self.smooth, rounded(frame.pixels(self.margin)), frame.pixels(self.margin))

    def nib_reach(self, frame: Frame) -> Scalar:
        """How far from its edge a line can be told."""
        most = self.heaviest() * self.most_force() * (self.breaks * 0.4 + 1)
        widest = self.nib_width(frame) * most + self.margin_width(frame) * 2
        reach = nib.reach_of(widest) + self._slack(frame)
        merging = minimum(frame.pixels(lift(_MERGING)), _MOST_MERGING)
        return switch(self.smooth, reach, maximum(reach, merging))

    def subject_reach(self, frame: Frame) -> tuple[Scalar, Scalar]:
        """The usual width of the subject's line, and how far from the subject it can be told.

        The line lies outside, where it spares fingers and hair, and comes to a point at their tips.
        """
        usual = maximum(frame.pixels(self.width), self.nib_width(frame)) * self.subject_line
        radius = (usual * self.most_force() + self.margin_width(frame)) * 1.8 + 1.5
        return usual, maximum(radius, LEAST_RADIUS)

    def _by_halo(self, around: Around, of_subject: Scalar) -> Scalar:
        """The share of its weight that a line keeps beside the subject, unless it is its own."""
        near = clamp(around.aura * 3) * clamp(of_subject * -3 + 1)
        return switch(self.halo, lift(1), near * -self.halo + 1)

    def _slack(self, frame: Frame) -> Scalar:
        return self.waver * frame.pixels(lift(_MOST_WAVER))

    def _edge(self, frame: Frame, axis: Vector) -> Edge:
        found = self.in_geometry(frame, axis, self.force(frame)), self.in_tone(frame, axis)
        crossing = switch(self.find_in, *(each.crossing for each in found))
        return Edge(crossing, switch(self.find_in, *(each.gap for each in found)))

    def _subject(self, frame: Frame) -> Scalar:
        """Its matte is paid for only if something goes by it."""
        subject = lift(0)
        for amount in (self.halo, self.colours, self.subject_line):
            subject = switch(amount, subject, frame.subject)
        return switch(self.find_in, subject, lift(0))

    def _around(self, frame: Frame, subject: Scalar, colours: ColourEdges, lines: Scalar) -> Around:
        plain, coloured = rgba(vector(subject, 0), 0), to_spread(subject, colours, self.colour_step)
        small = switch(self.find_in, switch(self.colours, plain, coloured), plain)
        spread = HalfSize(frame).wide_blur(small, frame.pixels(lift(AURA)))
        return Around.of(subject, spread, colours, lines)

    def _colour_gain(self, around: Around) -> Scalar:
        return self._by_halo(around, around.on_subject) * around.colour_gain(self.crowding)

    def _shake(
        self, frame: Frame, along_x: nib.Share, along_y: nib.Share, on_edge: Scalar
    ) -> Vector:
        """The hand's tremor each way, from each edge's nearer side."""
        across, upward = tremor(frame, along_x.is_last, along_y.is_last)
        spread = blur(vector(on_edge * across, on_edge * upward, on_edge), self.nib_reach(frame))
        return vector(spread.x / spread.z, spread.y / spread.z)

    def _pressed(self, width: Scalar, shake: Vector) -> Scalar:
        pressure = (shake.x - shake.y) * 0.5**0.5
        lifted = clamp(pressure * 2.5 + (1.6 - self.breaks)) * (pressure * 0.4 + 1)
        return switch(self.breaks, width, width * mix(1, lifted, clamp(self.breaks * 2)))
