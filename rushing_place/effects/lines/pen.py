"""How a pen varies the lines that it draws."""

from functools import partial
from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    lift,
    maximum,
    mix,
    ramp,
    rgba,
    rounded,
    sample,
    switch,
    vector,
    wide_blur,
)
from ..distance import remoteness
from ..flow import polished
from ..frame import Frame
from ..parameters import Number, Toggle
from ..shade import stops_of_shade
from . import nib
from .colour_edges import colour_edges
from .edges import AXES
from .hand import tremor
from .kinds import Kinds
from .weighing import Edge

_pen = partial(Number, section="Pen", when={"find_in": ("geometry",)})
_CROWD, _AURA = 10, 72
"""How far apart lines still crowd each other, and clear from the subject, in pixels at 1080p."""
_MOST_SWELL, _MOST_WAVER = 0.8, 3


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


@function
def aura(share: Scalar, radius: Scalar, size: Vector) -> Scalar:
    return wide_blur(share, radius, size)


def _near_subject(frame: Frame) -> Scalar:
    return aura(frame.subject, frame.pixels(lift(_AURA)), frame.size)


class Pen(Kinds):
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
    thinning = _pen(0, tip="How much lines thin with distance beyond the subject")
    halo = _pen(0, tip="How much other lines thin around the subject")
    swell = _pen(0, tip="How much heavier lines are in shade")
    fog = _pen(1, tip="How fully lines fade where haze or fog hides their surface")
    waver = _pen(0, tip="How far lines wander, as if drawn by hand. It is fixed to the surface")
    breaks = _pen(0, tip="How much the pen's pressure varies, until it leaves the paper")

    def drawn(self, frame: Frame) -> Drawn:
        exact_width = maximum(rounded(frame.pixels(self.width)), 1)
        width = switch(self.smooth, exact_width, frame.pixels(self.width))
        margin = switch(self.smooth, rounded(frame.pixels(self.margin)), frame.pixels(self.margin))
        widest = width * self.heaviest() * (self.swell * _MOST_SWELL + 1) * (self.breaks * 0.4 + 1)
        widest *= self._most_by_paint()
        slack = self.waver * frame.pixels(lift(_MOST_WAVER))
        reach = nib.reach_of(widest + margin * 2) + slack
        along_x, along_y = (self._share(frame, axis) for axis in AXES)
        seeds = nib.seeds_of(along_x, along_y, frame.pixel)
        on_edge = along_x.on_edge + along_y.on_edge

        spread = blur(rgba(tremor(frame) * on_edge, on_edge), reach)
        shake = spread.rgb / spread.alpha
        shift = vector(1, 1) * ((self.smooth - 1) * nib.TIE_SHIFT)
        shift = switch(self.waver, shift, shift + shake * slack)
        crowd = maximum(frame.pixels(lift(_CROWD)), reach * 2, 7)
        found = nib.line_through(*seeds, frame.pixel, reach, crowd, shift, slack)
        # A line of one pixel could break at a corner, or where it steps.
        joins = (found.is_corner | (found.distance < 0.62)) & (
            along_x.is_crossed | along_y.is_crossed
        )
        distance = switch(self.smooth, found.distance * ~joins, found.distance)
        weight = found.width
        lifted = clamp(shake.z * 2.5 + 1.6 - self.breaks) * (shake.z * 0.4 + 1)
        weight = switch(self.breaks, weight, weight * mix(1, lifted, clamp(self.breaks * 2)))

        eased = weight * easing(found.company, self.taper, self.crowding)
        full = switch(self.taper, switch(self.crowding, weight, eased), eased) * width
        colours = self._colours(frame, width, found.nearby)

        line = self._cover(distance, full)
        cleared = self._cover(distance, (full + margin * 2) * (full > 0.45))
        line = self._with(self.colours, line, colours)
        outside, beyond = self._round_subject(frame, width, margin)
        # Soft cards leave the subject's matte a little short of 1.
        off_subject = clamp(1.1 - blur(frame.subject, 1.8) * 1.3)
        line = self._with(self.subject_line, line, clamp(0.5 - outside) * off_subject)
        cleared = self._with(
            self.subject_line, cleared, clamp(margin + 0.5 - outside) * off_subject
        )
        line = switch(self.polish, line, switch(self.smooth, line, polished(vector(line, 0)).x))
        soft = blur(line, maximum(frame.pixels(self.softness), 1.35))
        line = switch(self.softness, line, switch(self.smooth, line, soft))
        line, cleared = self._redrawn(frame, line, cleared)
        return Drawn(line, cleared, on_edge, maximum(reach, beyond * (self.subject_line > 0)))

    def strength_by_paint(self, frame: Frame) -> Scalar:
        """Half of a contour lies beside its surface, so paint acts through the pen's force."""
        return lift(1)

    def _most_by_paint(self) -> Scalar:
        return switch(self.follow_paint, lift(1), maximum(self.painted_size, 1))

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

    def _colours(self, frame: Frame, width: Scalar, lines: Scalar) -> Scalar:
        """An edge that has a line already needs more contrast, and so does a busy texture."""
        strength = colour_edges(frame, width * self.colours) / self.colour_step
        around = aura(ramp(0.6, 1.4, strength), frame.pixels(lift(_AURA)), frame.size)
        busy = ramp(0.08, 0.3, around) * (1 - frame.subject) * self.crowding
        force = self._force(frame) * switch(self.crowding, lift(1), 1 - busy * 0.75)
        # Lettering is often faint, but lines for all that is as faint would clog the subject.
        least = mix(0.75, 1, clamp(_near_subject(frame) * 30))
        lined = ramp(0.3, 0.7, lines) * mix(2.5, 0.8, frame.subject) + least
        return ramp(0.7, 2.4, strength * force / lined) * clamp(force * 1.3 + 0.2)

    def _round_subject(self, frame: Frame, width: Scalar, margin: Scalar) -> tuple[Scalar, Scalar]:
        """How far a pixel is outside the subject's line, and the most that this can tell.

        The line lies outside, where it spares fingers and hair, and comes to a point at their tips.
        """
        usual = maximum(frame.pixels(self.width), width) * self.subject_line
        radius = (
            usual * (self.swell * _MOST_SWELL + 1) * self._most_by_paint() + margin
        ) * 1.8 + 1.5
        near = blur(vector(frame.subject, frame.subject * self._force(frame)), radius)
        return nib.distance_outside(near.x, radius) - usual * near.y / near.x, radius

    def _cover(self, distance: Scalar, width: Scalar) -> Scalar:
        return switch(
            self.smooth, nib.exact_cover(distance, width), nib.smooth_cover(distance, width)
        )

    def _share(self, frame: Frame, axis: Vector) -> nib.Share:
        found = self.in_geometry(frame, axis, self._force(frame)), self.in_tone(frame, axis)
        edge = Edge(*(switch(self.find_in, *pair) for pair in zip(*found, strict=True)))
        return nib.share_along(*edge, axis)

    def _force(self, frame: Frame) -> Scalar:
        """How hard the pen presses on the edges of this pixel's surface."""
        around = clamp(_near_subject(frame) * 3) * (frame.subject < 0.02)
        factors = (
            (self.thinning, -remoteness(frame) * 0.85),
            (self.halo, -around),
            (self.swell, ramp(-0.5, 1, blur(stops_of_shade(frame), 3)) * _MOST_SWELL),
            (self.fog, -ramp(0.1, 0.9, frame.haze)),
        )
        force = self.size_by_paint(frame) * super().strength_by_paint(frame)
        for amount, change in factors:
            force *= switch(amount, lift(1), change * amount + 1)
        return force
