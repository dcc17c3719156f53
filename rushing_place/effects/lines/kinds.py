"""The kinds of line, and the weight that each gives to the edges which it finds."""

from functools import partial
from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    blur,
    dot,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    sample,
    switch,
    vector,
)
from ..colour import tone_of
from ..distance import is_sky
from ..frame import Frame
from ..masking import MaskedEffect
from ..parameters import Choice, Number
from ..shade import shade
from . import edges
from .details import narrow_darkness

_IN_GEOMETRY = {"find_in": ("geometry",)}
_weight = partial(Number, range=(0, 4), section="Kinds", when=_IN_GEOMETRY)
_limit = partial(Number, section="Finding", when=_IN_GEOMETRY)
_ONES, _NONE = vector(1, 1, 1), vector(0, 0, 0)
_OUTER_GAPS = 0.05, 0.12
"""Over these shares of its distance, a gap within one asset grows into an outer contour."""


class Edge(NamedTuple):
    """What passes between a pixel and the next."""

    weight: Scalar
    offset: Scalar
    is_outer: Scalar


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
    details = _weight(
        0,
        range=(0, 1),
        tip="How readily narrow dark colours, such as lashes, are inked as they are",
    )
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

    def heaviest(self) -> tuple[Scalar, Scalar]:
        """The greatest weight among outer contours, and among the rest."""
        flat = maximum(self.objects, self.materials, self.colours, self.shadows)
        rest = maximum(self.inner_contours, self.creases, self.intersections, flat)
        return maximum(self.outer_contours, rest), rest

    def in_tone(self, frame: Frame, axis: Vector) -> Edge:
        size, spread = edges.tone_change(frame, axis)
        return Edge(self.pressure(size / self.tone_step), edges.offset_in(spread), lift(0))

    def in_geometry(self, frame: Frame, axis: Vector) -> Edge:
        objects = self._with_ids(_NONE, frame.object_id)
        object_spread = edges.spread_of(edges.blended_number(objects), axis)
        between_objects = dot(object_spread, _ONES) > 1e-3
        colour = edges.steepest(*edges.changes(edges.perceived(frame.surface_colour), axis))

        contour, is_outer, is_contour = self._contour(frame, axis)
        crease = edges.crease(frame, axis, self.crease_angle)
        fold = self.pressure(crease) * mix(self.creases, self.intersections, between_objects)
        # An intersection that is turned off must not come back as a boundary.
        is_flush = dot(edges.turn(frame, axis).spread, _ONES) < 0.6
        between = edges.boundary(objects.x, axis) * mix(self.intersections, self.objects, is_flush)
        flat = maximum(between, self._flat(frame, axis, colour.size))

        # Each picture that is anti-aliased tells where the edge lies. The cleanest count most.
        spread = object_spread * (20 / dot(object_spread, _ONES) * between_objects)
        spread += edges.turn(frame, axis).spread * (edges.is_blended(frame, axis) * 3)
        spread += switch(self.colours, _NONE, colour.spread * 8)
        spread += switch(self.shadows, _NONE, edges.spread_of(shade(frame).cover, axis))
        spread += edges.spread_of(tone_of(frame.source.rgb), axis)
        is_fold = (fold > 0) & ~is_contour
        offset = mix(edges.offset_in(spread), edges.bend(frame, axis).offset, is_fold)

        # Passes can put one edge on two neighbouring crossings. Only the first in rank keeps it.
        weight = mix(maximum(fold, flat), contour, is_contour)
        on_hull = frame.hull > 0.02
        rank = weight + is_contour * 10 + is_fold * 0.01
        rank += (on_hull | sample(on_hull, axis)) * 100
        rival = maximum(sample(rank, axis), sample(rank, -axis), rank)
        is_kept = rival < mix(minimum(rank + 1e-3, 50), 50, is_contour)
        return Edge(weight * is_kept, offset, is_outer)

    def inked_details(self, frame: Frame) -> Scalar:
        """How much of the pixel is inked for its colour alone."""
        tone = tone_of(edges.perceived(frame.surface_colour)) * 3**0.5
        least = 0.5 - self.details * 0.45
        inked = ramp(least * 0.75, least * 1.35, narrow_darkness(frame, tone))
        return switch(self.details, lift(0), inked)

    def _with_ids(self, without: Vector, with_ids: Vector) -> Vector:
        return switch(self.objects, switch(self.intersections, without, with_ids), with_ids)

    def _contour(self, frame: Frame, axis: Vector) -> tuple[Scalar, Scalar, Scalar]:
        """Its weight, whether it is an outer one, and whether there is one at all."""
        gap, at_sky = edges.bend(frame, axis).gap, edges.boundary(is_sky(frame), axis)
        assets = edges.blended_number(self._with_ids(_NONE, frame.asset_id))
        outerness = maximum(ramp(*_OUTER_GAPS, gap), abs(sample(assets, axis) - assets) > 1e-3)
        outerness |= at_sky
        is_gap = (gap > self.depth_step) | at_sky
        inner = self.inner_contours * self.pressure(gap / self.depth_step)
        weight = mix(inner, self.outer_contours, outerness) * is_gap
        round_subject = switch(
            self.subject_line, lift(0), edges.boundary(frame.subject > 0.5, axis)
        )
        is_outer = ((outerness > 0) & is_gap) | round_subject
        return mix(weight, self.outer_contours, round_subject), is_outer, is_gap | round_subject

    def _flat(self, frame: Frame, axis: Vector, colour_change: Scalar) -> Scalar:
        # A detail that is inked as it is needs no line on each side of it.
        inked = ramp(0.08, 0.25, blur(self.inked_details(frame), 2.5))
        colour_change *= switch(self.details, lift(1), 1 - maximum(inked, sample(inked, axis)))
        found = (
            (self.materials, edges.boundary(frame.material_id.x, axis)),
            (self.colours, self.pressure(colour_change / self.colour_step)),
            (self.shadows, edges.boundary(shade(frame).cover > 0.5, axis)),
        )
        return maximum(*(switch(weight, lift(0), edge * weight) for weight, edge in found))
