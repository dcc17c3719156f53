"""Dither: tone as a scatter of dots on a grid of whole pixels."""

import math
from functools import partial

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    dot,
    floor,
    function,
    length,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rounded,
    sample,
    sqrt,
    switch,
    unless_absent,
    vector,
)
from .anchors import Chart
from .calming import calmed
from .colour import bent
from .fill_light import filled
from .fractal import anchored_dots
from .frame import Frame
from .marks import MarkEffect
from .noise import BAYER, BLUE_NOISE
from .parameters import Choice, Number
from .spots import covered

PATTERNS = {
    "zones": "Five zones: sparse light dots, solid ink, mixed dots, sparse dark dots, solid paper",
    "bayer": "A regular weave that keeps every tone",
    "blue-noise": "An even scatter that keeps every tone",
}

_zoned = partial(Number, when={"pattern": ("zones",)})
_boundary = partial(_zoned, section="Zone Boundaries")
_dots = partial(_zoned, section="Zone Dots")
_response = partial(_dots, range=(0.1, 10))

# The mixed zone opens at this part of its density, so that it meets solid ink at a visible edge.
_MIXED_OPENING = 0.08
_CROWDED = 0.35
_SMALLEST_ANCHORED_DOT = 2  # pixels: anything finer could only shimmer


def zone_curve(tone: Scalar, start: Scalar, end: Scalar, response: Scalar) -> Scalar:
    """How far a tone lies through its zone, bent by the zone's response."""
    return bent(ramp(start, end, tone), response)


@function
def within_dot(offset: Vector, cell_size: Scalar, dot_size: Scalar) -> Scalar:
    """Whether a pixel this far from its cell's middle is in the dot. The nearest always are."""
    reach_squared = cell_size * cell_size * dot_size * dot_size * 0.5
    return dot(offset, offset) < maximum(reach_squared, 0.51)


@function
def softly_within_dot(offset: Vector, cell_size: Scalar, dot_size: Scalar) -> Scalar:
    """How much of that pixel the dot covers. A dot that fills its cell is whole to the corners."""
    reach = maximum(cell_size * dot_size * math.sqrt(0.5), 0.71)
    return clamp(reach - length(offset) + 0.5)


class Dither(MarkEffect):
    """One-bit dots, in five bold zones or in a pattern that keeps every tone."""

    boil_wave = 0

    pattern = Choice(PATTERNS, tip="How tones turn into dots")
    density = Number(
        450,
        range=(8, 4320),
        tip="Cells up the height of the frame. On the screen, each is rounded to whole pixels",
    )
    dot_size = _zoned(1, tip="The size of a dot. At 1 it fills its cell to the corners")

    dark_start = _boundary(0.08, label="Solid Ink", tip="Sparse light dots end at this tone")
    mid_start = _boundary(0.28, label="Mixed Dots", tip="Mixed dots begin at this tone")
    light_start = _boundary(0.55, label="Sparse Dots", tip="Sparse dark dots begin at this tone")
    bright_start = _boundary(0.75, label="Solid Paper", tip="Solid paper begins at this tone")

    darkest_density = _dots(0.012, tip="The share of cells with a light dot on pure black")
    darkest_response = _response(1, tip="Above 1, light dots last further toward solid ink")
    mid_density = _dots(0.6, tip="The share of light cells at the top of the mixed zone")
    mid_response = _response(1.8, tip="Above 1, the mixed zone stays dark for longer")
    light_density = _dots(
        0.12, tip="The share of cells with a dark dot where the sparse zone begins"
    )
    light_response = _response(1, tip="Above 1, dark dots last further toward solid paper")

    calm = _zoned(
        0,
        section="Subject and Distance",
        tip="How fully a busy set behind the subject settles to solid ink or solid paper",
    )

    fill_light = _zoned(
        0,
        section="Subject and Distance",
        tip="How much the subject's shade is lightened, and its small features deepened",
    )

    def coverage(self, frame: Frame) -> Scalar:
        tone = self.lightness(frame)
        staged = switch(self.calm, tone, self._calmed(frame, tone))
        lit = staged + filled(frame, tone) * self.fill_light
        lit = unless_absent(frame.subject, lit, otherwise=staged)
        staged = switch(self.fill_light, staged, lit)
        tone = switch(self.pattern, staged, tone, tone)
        return self.anchored(
            frame, self.on_screen(frame, tone), partial(self.on_chart, frame, tone)
        )

    def _calmed(self, frame: Frame, tone: Scalar) -> Scalar:
        ink, paper = (self.dark_start + self.mid_start) * 0.5, self.bright_start + 0.1
        split = (self.light_start + self.bright_start) * 0.5
        return calmed(frame, tone, self.calm, ink, paper, split)

    def on_screen(self, frame: Frame, tone: Scalar) -> Scalar:
        density = self.density * self.fineness(frame)
        cell_size = maximum(rounded(frame.height / density), 1)
        half = vector(0.5, 0.5)
        texel = floor(frame.whole_pixel * (1 / cell_size) + half / cell_size) + half
        to_middle = texel * cell_size - frame.whole_pixel - half
        scatter = BLUE_NOISE.at(texel).x

        on_ink, share = self.zones(tone)
        # Dark dots take the table from its far end, so cells keep their colour across zones.
        dotted = abs(~on_ink - scatter) < share
        spot = to_middle, cell_size, self.dot_size
        zoned = abs(
            on_ink - dotted * switch(self.smooth, within_dot(*spot), softly_within_dot(*spot))
        )
        # Zones keep their sharp edges. In the other patterns a cell is one large pixel.
        cell_tone = sample(tone, to_middle + vector(0.25, 0.25))
        woven, scattered = (~covered(table, cell_tone) for table in (BAYER.at(texel).x, scatter))
        return switch(self.pattern, zoned, woven, scattered)

    def on_chart(self, frame: Frame, tone: Scalar, chart: Chart) -> Scalar:
        """Round dots of one size, each with the area of a cell, in the number that tone needs."""
        is_zoned, is_woven = self.pattern < 0.5, abs(self.pattern - 1) < 0.5
        on_ink, zoned_share = self.zones(tone)
        share = mix(1 - tone, zoned_share, is_zoned)
        density = self.density * self.fineness(frame)
        cell_size = maximum(frame.height / density, _SMALLEST_ANCHORED_DOT)
        # Where dots crowd they grow instead. In highlights they shrink, or noise would tear them.
        sparsest = mix(0.12, 0.004, is_zoned)
        spacing = cell_size / sqrt(minimum(share * (1 - sparsest / _CROWDED) + sparsest, _CROWDED))
        dot_area = mix(1, minimum(self.dot_size * self.dot_size * (math.pi / 2), 1), is_zoned)
        dotted = switch(self.smooth, *anchored_dots(*chart, spacing, is_woven, share * dot_area))
        return abs((on_ink & is_zoned) - dotted)

    def zones(self, tone: Scalar) -> tuple[Scalar, Scalar]:
        """Whether the ground is ink, and the share of it that dots of the other colour take."""
        darkest = zone_curve(tone, lift(0), self.dark_start, self.darkest_response)
        mid = zone_curve(tone, self.mid_start, self.light_start, self.mid_response)
        light = zone_curve(tone, self.light_start, self.bright_start, self.light_response)
        light_dots = mix(
            mid * (self.mid_density * (1 - _MIXED_OPENING)) + self.mid_density * _MIXED_OPENING,
            darkest * -self.darkest_density + self.darkest_density,
            tone < self.mid_start,
        )
        on_ink = tone < self.light_start
        return on_ink, mix(light * -self.light_density + self.light_density, light_dots, on_ink)
