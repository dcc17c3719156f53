"""The kinds of line, and the weight that each gives to the edges which it finds."""

from functools import partial

from ...pixel import (
    Scalar,
    Vector,
    lift,
    maximum,
    sample,
    switch,
    vector,
)
from ..distance import lens_of
from ..frame import Frame
from ..parameters import Choice, Number, Toggle
from ..redrawing import RedrawnEffect
from ..shade import shade
from . import edges, weighing
from .nib import crossing_of
from .weighing import NUMBER_GAIN, Edge, blended_number, pressure

_IN_GEOMETRY = {"find_in": ("geometry",)}
_weight = partial(Number, range=(0, 4), section="Kinds", when=_IN_GEOMETRY)
_limit = partial(Number, section="Finding", when=_IN_GEOMETRY)


class Kinds(RedrawnEffect):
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
    mesh_outlines = _weight(
        0, range=(0, 1), tip="How fully mesh outlines are inked, in place of their own colour"
    )
    subject_line = _weight(
        0, range=(0, 8), tip="The weight of a further line, just outside the subject"
    )
    blacks = _weight(
        0,
        range=(0, 1),
        tip="Colours of the subject darker than this are filled with ink. Needs Colours above 0",
    )
    set_blacks = _weight(
        0, range=(0, 1), tip="The share of Blacks that holds for all but the subject"
    )

    find_in = Choice(edges.SOURCES, section="Finding", tip="Where edges are looked for")
    depth_step = _limit(
        0.02,
        range=(0.001, 1),
        unit="share",
        tip="The least gap that makes a contour, as a share of its distance from the camera. "
        "A lens of over 100 mm counts as standing nearer",
    )
    by_asset = Toggle(
        True,
        section="Finding",
        when=_IN_GEOMETRY,
        tip="Draw any gap between objects with no common parent as an outer contour, however "
        "narrow. It costs a pass. Needs Objects or Intersections above 0",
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

    taper = Number(0, section="Pen", tip="How much lines thin toward their ends and on faint edges")

    def heaviest(self) -> Scalar:
        shapes = self.outer_contours, self.inner_contours, self.creases, self.intersections
        flat = self.objects, self.materials, self.shadows
        return switch(self.find_in, maximum(*shapes, *flat), lift(1))

    def in_tone(self, frame: Frame, axis: Vector) -> Edge:
        size, offset = edges.tone_edge(frame, axis)
        weight = pressure(size / self.tone_step, self.taper)
        return Edge(crossing_of(weight, offset, lift(1), lift(0.5)), lift(0))

    def in_geometry(self, frame: Frame, axis: Vector, force: Scalar) -> Edge:
        """`force` multiplies the weight. Each edge takes that of its nearer side."""
        objects = self._numbers(frame.object_id)
        # The render's anti-aliasing places the edges that no other pass does.
        seen = blended_number(objects) * NUMBER_GAIN + frame.brightness
        surface = edges.surface_of(frame, seen, weighing.tag_of(force, objects.x))
        rules = weighing.Rules(
            outer=self.outer_contours,
            inner=self.inner_contours,
            crease=self.creases,
            intersection=self.intersections,
            flush=self.objects,
            per_gap=1 / self.depth_step,
            per_turn=1 / edges.chord(self.crease_angle),
            taper=self.taper,
        )
        changes, other = edges.changes_along(surface, axis), self._other(frame, axis)
        return weighing.weighed_edge(changes, lens_of(frame), surface.angle, rules, other)

    def _numbers(self, ranked: Vector) -> Vector:
        return switch(self.objects, switch(self.intersections, vector(0, 1), ranked), ranked)

    def _other(self, frame: Frame, axis: Vector) -> weighing.Other:
        assets = blended_number(self._numbers(frame.asset_id))
        parts_assets = switch(self.by_asset, lift(0), abs(sample(assets, axis) - assets) > 1e-4)
        material, cover = frame.material_id, shade(frame)
        weight = total = lean = lift(0)
        for amount, whole, blended in (
            (self.materials, material.x, blended_number(material) * NUMBER_GAIN),
            (self.shadows, cover > 0.5, cover),
        ):
            more = (abs(sample(whole, axis) - whole) > 1e-5) * amount
            steps = edges.steps_of(blended, axis)
            weight = switch(amount, weight, maximum(weight, more))
            total = switch(amount, total, total + steps.total)
            lean = switch(amount, lean, lean + steps.lean)
        return weighing.Other(parts_assets, weight, total, lean)
