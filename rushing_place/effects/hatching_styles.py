"""The ways of shading with lines that follow form. Each gives the ink on a pixel."""

import math
from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cross,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    sqrt,
    switch,
    vector,
)
from .anchors import Chart
from .form import Layer, layer_on
from .lanes import hard_line, lane_at, line_number, soft_line
from .strokes import stroke_at, stroke_size, waver_at

# For each layer: the direction in which its lines follow one another, in degrees, and how far that
# leans toward the viewer. With unequal leans, no surface has all its layers parallel.
# Lines make rings where a surface faces that way. For the first, that is a model's side, whether
# its Y or its Z is up.
_PEN_LAYERS = (160, 0.1), (86, 0.0), (34, -0.3)
_ENGRAVED_LAYERS = (90, 0.0), (135, -0.5)
_GOUGED_LAYER = 105, -0.1

# The shares of a stroke that taper at its start and its end, and how late its gaps close up.
_PEN_ENDS, _GOUGE_ENDS = vector(0.05, 0.24, 1.5), vector(0.3, 0.45, 0.85)
_LIGHTEST_STROKE = 0.3  # of a full layer's ink: lighter tones leave strokes out
_FULLY_GOUGED = 0.45  # the share of paper from which cuts only widen
_PALEST = 0.025, 0.035  # between these shares of ink, engraved lines run out
_WAVER_LENGTH = 13  # in spacings


class Line(NamedTuple):
    offset: Scalar  # of this pixel, from -1 to 1 across the lane
    share: Scalar  # of the lane that is inked
    width: Scalar  # of the lane, in pixels
    number: Scalar  # from 0 to 1


@function
def stroked_line(
    ink: Scalar,
    place: Vector,
    slope: Scalar,
    size: Vector,
    ends: Vector,
    spacing: Scalar,
    full: Scalar,
    wobble: Scalar,
) -> Line:
    """One layer of strokes that covers `ink` of the area, and has all its strokes from `full` on.

    `place` is measured across the lines, and then along them.
    """
    drawn = maximum(ink, full * _LIGHTEST_STROKE)
    lane = lane_at(place.x, slope, spacing * sqrt(maximum(full / drawn, 1)), wobble)
    stroke = stroke_at(lane.middle, place.y, line_number(lane.middle), size, ends)
    kept = clamp((ink / drawn * 1.4 - stroke.rank) * 2.5)
    # Toward solid ink the gaps between strokes close up.
    share = (drawn + (stroke.pressure - 1) * minimum(drawn, (1 - drawn) * ends.z)) * kept
    room = minimum(wobble * 1.4 * spacing / lane.width, 0.8) * (1 - drawn)
    return Line(lane.offset - stroke.course * room, share, lane.width, stroke.rank)


@function
def engraved_line(
    ink: Scalar,
    place: Vector,
    slope: Scalar,
    size: Vector,
    spacing: Scalar,
    thinnest: Scalar,
    wobble: Scalar,
) -> Line:
    """Unbroken lines that cover `ink` of the area. Sooner than get thinner than this, they part."""
    lane = lane_at(place.x, slope, maximum(spacing, thinnest / maximum(ink, _PALEST[1])), wobble)
    number = line_number(lane.middle)
    waver = waver_at(lane.middle, place.y, number, size) * wobble
    # A line that is barely thick enough keeps its width, or it would break into dashes.
    swell = waver.z * (1 - ink) * clamp(ink * lane.width - thinnest) * 0.35
    share = ink * ramp(*_PALEST, ink) * (swell + 1)
    room = minimum(spacing / lane.width, 1) * (1 - ink) * 0.6
    return Line(lane.offset - (waver.x + waver.y) * room, share, lane.width, number)


class Pen(NamedTuple):
    chart: Chart
    spacing: Scalar  # in pixels
    angle: Scalar
    wobble: Scalar
    smooth: Scalar

    def strokes(self, tone: Scalar, full: Scalar, length: Scalar) -> Scalar:
        """Each layer fills up before the next begins. Then the pen presses harder."""
        left, papers = tone, []
        for _ in _PEN_LAYERS:
            papers.append(maximum(left, 1 - full))
            left = left / papers[-1]
        papers = [papers[0] * sqrt(left), papers[1] * sqrt(left), papers[2]]
        paper = lift(1)
        for layer, share in zip(_PEN_LAYERS, papers, strict=True):
            paper *= 1 - self._stroked(layer, _PEN_ENDS, 1 - share, full, length)
        return 1 - paper

    def gouged(self, tone: Scalar, length: Scalar) -> Scalar:
        """Strokes of paper, cut out of solid ink."""
        cut = mix(tone, 1, ramp(1 - _PALEST[1], 1 - _PALEST[0], tone))
        return 1 - self._stroked(_GOUGED_LAYER, _GOUGE_ENDS, cut, lift(_FULLY_GOUGED), length)

    def engraved(self, tone: Scalar, crossing: Scalar) -> Scalar:
        """Two layers that together leave just `tone` of the paper."""
        main, other = layers = [self._placed(*layer) for layer in _ENGRAVED_LAYERS]
        # Lines that cross too slightly would beat, so there the first layer does all the work.
        sine = abs(cross(main.normal, other.normal).z)
        crossed = maximum(crossing - tone, 0) * ramp(0.35, 0.55, sine) * 0.999
        size = stroke_size(self.chart, self.spacing * _WAVER_LENGTH)
        thinnest, paper = mix(1, 0.45, self.smooth), lift(1)
        for layer, ink in zip(layers, (1 - tone / (1 - crossed), crossed), strict=True):
            line = engraved_line(
                ink, layer.place, layer.slope, size, self.spacing, thinnest, self.wobble
            )
            paper *= 1 - self._ink(line)
        return 1 - paper

    def _stroked(
        self, layer: tuple[float, float], ends: Vector, ink: Scalar, full: Scalar, length: Scalar
    ) -> Scalar:
        placed = self._placed(*layer)
        size = stroke_size(self.chart, self.spacing * length)
        return self._ink(
            stroked_line(
                ink, placed.place, placed.slope, size, ends, self.spacing, full, self.wobble
            )
        )

    def _placed(self, degrees: float, lean: float) -> Layer:
        return layer_on(*self.chart, self.angle + math.radians(degrees), lift(lean))

    def _ink(self, line: Line) -> Scalar:
        return switch(self.smooth, hard_line(*line), soft_line(line.offset, line.share, line.width))
