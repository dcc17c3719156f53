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
    minimum,
    mix,
    ramp,
    rgba,
    rounded,
    sample,
    switch,
    vector,
)
from ..distance import nearness, remoteness
from ..frame import Frame
from ..parameters import Number, Toggle
from ..shade import stops_of_shade
from . import nib
from .edges import AXES
from .hand import tremor
from .kinds import Kinds

_pen = partial(Number, section="Pen", when={"find_in": ("geometry",)})
_CROWD, _AURA = 12, 60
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
    return mix(1, ramp(0.3, 0.9, lines), taper) / (maximum(lines - 1.25, 0) * (crowding * 1.5) + 1)


class Pen(Kinds):
    width = Number(2, range=(0.5, 32), unit="pixels", tip="The width of a line at 1080p")
    smooth = Toggle(False, tip="Anti-alias the lines. Off, each pixel is wholly line or not")
    margin = Number(
        0,
        range=(0, 8),
        unit="pixels",
        section="Pen",
        tip="A strip kept clear beside each line, at 1080p, so that it stands out from dots",
    )
    taper = Number(0, section="Pen", tip="How much lines thin toward their ends and on faint edges")
    crowding = Number(0, section="Pen", tip="How much lines thin where many lie close together")
    thinning = _pen(0, tip="How much lines thin with distance beyond the subject")
    halo = _pen(0, tip="How much other lines thin around the subject")
    swell = _pen(0, tip="How much heavier lines are in shade")
    fog = _pen(1, tip="How fully lines fade where haze or fog hides their surface")
    waver = _pen(0, tip="How far lines wander, as if drawn by hand. It is fixed to the surface")
    breaks = _pen(0, tip="How much the pen's pressure varies, until it leaves the paper")

    def pressure(self, strength: Scalar) -> Scalar:
        return (strength > 1) * mix(1, ramp(0.7, 2, strength), self.taper)

    def drawn(self, frame: Frame) -> Drawn:
        exact_width = maximum(rounded(frame.pixels(self.width)), 1)
        width = switch(self.smooth, exact_width, frame.pixels(self.width))
        margin = switch(self.smooth, rounded(frame.pixels(self.margin)), frame.pixels(self.margin))
        heaviest, inner = self.heaviest()
        gain = width * (self.swell * _MOST_SWELL + 1) * (self.breaks * 0.4 + 1)
        finest = gain * mix(inner, 1, self.find_in)
        widest = gain * heaviest, finest

        sides = self._crossings(frame)
        on_edge = lift(0)
        for ahead, behind in sides:
            on_edge += (abs(ahead.x) > 0) * (ahead.z + 0.03) + (abs(behind.x) > 0) * (
                1.03 - behind.z
            )
        slack = self.waver * frame.pixels(lift(_MOST_WAVER))
        reach = nib.reach_of(maximum(*widest) + margin * 2) + slack
        shake = blur(tremor(frame) * on_edge, reach) / blur(on_edge, reach)
        # Edges of upright things often lie just between two pixels, where both would tie.
        place = frame.pixel + switch(self.smooth, vector(0.2, 0.2), vector(0, 0))
        place += switch(self.waver, vector(0, 0), shake * vector(slack, slack))
        lifted = clamp(shake.z * 2.5 + 1.2 - self.breaks * 0.5) * (shake.z * 0.4 + 1)
        hand = switch(self.breaks, lift(1), mix(1, lifted, clamp(self.breaks * 2)))

        line, cleared = lift(0), lift(0)
        for is_outer, most in zip((True, False), widest, strict=True):
            pairs = ([_widths(each, width, most, is_outer) for each in pair] for pair in sides)
            along_x, along_y = (nib.seeds_along(*pair) for pair in pairs)
            seeds = nib.seeds_of(along_x, along_y, frame.pixel)
            distance, full = nib.line_through(seeds, place, most + margin * 2, slack)
            eased = full * self._easing(frame, seeds) * hand
            line |= self._cover(distance, eased)
            cleared |= self._cover(distance, (eased + margin * 2) * (eased > 0.45))
        filled = self.inked_details(frame) * clamp(self._force(frame) * 1.5) * (1 - self.find_in)
        filled |= switch(self.subject_line, lift(0), self._round_subject(frame, width))
        line |= switch(self.smooth, filled > 0.5, filled)
        return Drawn(line, cleared, on_edge, reach)

    def _round_subject(self, frame: Frame, width: Scalar) -> Scalar:
        """It lies outside, where it spares fingers and hair, and comes to a point at their tips."""
        usual = width * self.subject_line
        radius = usual * (self.swell * _MOST_SWELL + 1) * 1.8 + 1.5
        near = blur(vector(frame.subject, frame.subject * self._force(frame)), radius)
        outside = nib.distance_outside(near.x, radius)
        return clamp(usual * near.y / near.x + 0.5 - outside) * (1 - frame.subject)

    def _cover(self, distance: Scalar, width: Scalar) -> Scalar:
        return switch(
            self.smooth, nib.exact_cover(distance, width), nib.smooth_cover(distance, width)
        )

    def _crossings(self, frame: Frame) -> list[tuple[Vector, Vector]]:
        """For each axis, the crossings ahead and behind.

        Each is a weight (negative on outer contours), an offset, and whether it begins nearer.
        """
        force, here = self._force(frame), nearness(frame)
        in_geometry: list[Scalar] = []
        in_tone: list[Scalar] = []
        for axis in AXES:
            is_nearer = ~(here < sample(here, axis))
            weight, offset, is_outer = self.in_geometry(frame, axis)
            weight *= mix(sample(force, axis), force, is_nearer) * (is_outer * -2 + 1)
            in_geometry += [weight, offset + is_nearer * 4]
            in_tone += self.in_tone(frame, axis)[:2]
        # A choice drives one switch only, so all pass through it in four numbers.
        found = switch(self.find_in, *(rgba(vector(*n[:3]), n[3]) for n in (in_geometry, in_tone)))
        pairs = (found.rgb.x, found.rgb.y), (found.rgb.z, found.alpha)
        aheads = [vector(weight, both - (both > 2) * 4, both > 2) for weight, both in pairs]
        return [(ahead, sample(ahead, -axis)) for ahead, axis in zip(aheads, AXES, strict=True)]

    def _force(self, frame: Frame) -> Scalar:
        """How hard the pen presses on the edges of this pixel's surface."""
        around = clamp(blur(frame.subject, frame.pixels(lift(_AURA))) * 3) * (frame.subject < 0.02)
        factors = (
            (self.thinning, -remoteness(frame) * 0.85),
            (self.halo, -around),
            (self.swell, ramp(-0.5, 1, blur(stops_of_shade(frame), 3)) * _MOST_SWELL),
            (self.fog, -ramp(0.1, 0.9, frame.haze)),
        )
        force = lift(1)
        for amount, change in factors:
            force *= switch(amount, lift(1), change * amount + 1)
        return force

    def _easing(self, frame: Frame, seeds: nib.Seeds) -> Scalar:
        radius = maximum(frame.pixels(lift(_CROWD)), 6)
        lines = nib.line_count(blur(seeds.counts, radius), radius)
        eased = easing(lines, self.taper, self.crowding)
        return switch(self.taper, switch(self.crowding, lift(1), eased), eased)


def _widths(crossing: Vector, width: Scalar, widest: Scalar, is_outer: bool) -> Vector:
    """Outer contours are drawn by a broad nib. A fine one draws all lines, so that they join."""
    weight = -crossing.x if is_outer else abs(crossing.x)
    return vector(minimum(weight * width, widest), crossing.y)
