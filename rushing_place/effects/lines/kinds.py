"""The kinds of line, and the weight that each gives to the edges which it finds."""

from functools import partial
from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    lift,
    maximum,
    mix,
    ramp,
    rgba,
    sample,
    switch,
    vector,
)
from ..colour import tone_of
from ..frame import Frame
from ..masking import MaskedEffect
from ..parameters import Choice, Number
from ..shade import shade
from . import edges

_IN_GEOMETRY = {"find_in": ("geometry",)}
_weight = partial(Number, range=(0, 4), section="Kinds", when=_IN_GEOMETRY)
_limit = partial(Number, section="Finding", when=_IN_GEOMETRY)
_OBJECT_GAIN, _MOST_TONE = 3e4, 3
"""Steps between two objects' numbers, times the first, exceed the second. Those of tone cannot."""
_OUTER_GAPS = 0.05, 0.12
"""Over these shares of its distance, a gap within one asset grows into an outer contour."""


class Edge(NamedTuple):
    """What passes between a pixel and the next."""

    weight: Scalar
    offset: Scalar
    """From midway between them, in pixels."""
    rank: Scalar
    """Passes can put one edge on two neighbouring crossings. The higher in rank keeps it."""
    begins_nearer: Scalar


class Kinds(MaskedEffect):
    outer_contours = _weight(
        1, tip="The weight of lines round whole things. Each weight multiplies the width"
    )
    inner_contours = _weight(1, tip="The weight of lines where a thing overlaps itself")
    creases = _weight(1, tip="The weight of lines on sharp folds")
    intersections = _weight(1, tip="The weight of lines where one object runs into another")
    objects = _weight(1, tip="The weight of lines between objects that meet flush")
    materials = _weight(0, tip="The weight of lines between materials")
    colours = _weight(0, tip="The weight of lines on edges of colour, such as eyes and lettering")
    shadows = _weight(0, tip="The weight of lines round shade")
    subject_line = _weight(
        0, range=(0, 8), tip="The weight of a further line, just outside the subject"
    )

    find_in = Choice(edges.SOURCES, section="Finding", tip="Where edges are looked for")
    depth_step = _limit(
        0.02,
        range=(0.001, 1),
        unit="share",
        tip="The least gap that makes a contour, as a share of its distance from the camera",
    )
    crease_angle = _limit(
        40,
        range=(5, 180),
        unit="degrees",
        tip="The least angle between two faces that makes a line",
    )
    colour_step = _limit(0.15, range=(0.01, 1), tip="The least change of colour that makes a line")
    tone_step = _limit(
        0.15, when={"find_in": ("tone",)}, tip="The least change of tone that makes a line"
    )

    def pressure(self, strength: Scalar) -> Scalar:
        """The share of its weight that an edge gets, from how many times its threshold it is."""
        raise NotImplementedError

    def heaviest(self) -> Scalar:
        shapes = self.outer_contours, self.inner_contours, self.creases, self.intersections
        flat = self.objects, self.materials, self.shadows
        return switch(self.find_in, maximum(*shapes, *flat), lift(1))

    def in_tone(self, frame: Frame, axis: Vector) -> Edge:
        size, offset = edges.tone_edge(frame, axis)
        return Edge(self.pressure(size / self.tone_step), offset, lift(1), lift(0.5))

    def in_geometry(self, frame: Frame, axis: Vector, force: Scalar) -> Edge:
        """`force` multiplies the weight. Each edge takes that of its nearer side."""
        step = edges.step(frame, axis)
        tone = tone_of(frame.source.rgb)
        obj, asset = (self._number(each) for each in (frame.object_id, frame.asset_id))
        there = sample(rgba(vector(tone, obj, asset), force), axis)
        # Where objects meet, their shares of the pixel outweigh the tone.
        seen = abs(there.rgb.x - tone) + abs(there.rgb.y - obj) * _OBJECT_GAIN
        slopes, turns, sights = edges.around(axis, step.slope, step.turn, seen)
        bend = edges.bend(frame, slopes, step.unit)

        is_contour = bend.gap > self.depth_step
        is_outer = maximum(ramp(*_OUTER_GAPS, bend.gap), abs(there.rgb.z - asset) > 1e-4)
        inner = self.inner_contours * self.pressure(bend.gap / self.depth_step)
        contour = mix(inner, self.outer_contours, is_outer)

        joins_objects = sights.x + sights.y + sights.z > _MOST_TONE
        crease = self.pressure(edges.crease(turns, bend, self.crease_angle))
        is_flush = turns.x + turns.y + turns.z < 0.3
        meeting = (edges.peak(sights) > 0) * mix(self.intersections, self.objects, is_flush)
        fold = mix(crease * self.creases, meeting, joins_objects)
        others, other_steps = self._others(frame, axis)
        weight = mix(maximum(fold, others), contour, is_contour)

        is_sharp = turns.y > turns.x + turns.z
        # Each picture that is anti-aliased tells where the edge lies.
        steps = sights + turns * ((step.is_blended | ~is_sharp) * 3) + other_steps
        is_crease = (crease > 0) & is_sharp & ~is_contour & ~joins_objects
        offset = mix(edges.offset_in(steps), bend.offset, is_crease)
        is_nearer = step.slope < 0
        weight *= mix(there.alpha, force, is_nearer) * bend.is_bare
        return Edge(weight, offset, weight + is_contour * 10, is_nearer)

    def _number(self, ranked: Vector) -> Scalar:
        number = edges.blended_number(ranked)
        return switch(self.objects, switch(self.intersections, lift(0), number), number)

    def _others(self, frame: Frame, axis: Vector) -> tuple[Scalar, Vector]:
        """The weight of the kinds that need reads of their own, and their steps."""
        weight, steps = lift(0), vector(0, 0, 0)
        materials = edges.steps_of(edges.blended_number(frame.material_id) * _OBJECT_GAIN, axis)
        cover = shade(frame).cover
        shadows = edges.steps_of(cover, axis)
        for amount, found, is_edge in (
            (self.materials, materials, edges.peak(materials) > _MOST_TONE),
            (self.shadows, shadows, (cover - 0.5) * (sample(cover, axis) - 0.5) < 0),
        ):
            weight = switch(amount, weight, maximum(weight, is_edge * amount))
            steps = switch(amount, steps, steps + found)
        return weight, steps
