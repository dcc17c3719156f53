"""Telling which kind of edge a crossing is, and so how heavy its line is."""

from typing import NamedTuple

from ...pixel import (
    Rgba,
    Scalar,
    Vector,
    floor,
    fract,
    function,
    maximum,
    mix,
    ramp,
    rounded,
)
from ..distance import Lens
from .edges import NOISE, Changes, Shape, shape_of
from .nib import crossing_of

NUMBER_GAIN, MOST_TONE = 3e4, 3
"""Steps between two objects' numbers, times the first, exceed the second. Those of tone cannot."""
_FORCE_STEPS = 64
_OUTER_GAPS = 0.05, 0.12
"""Over these shares of its distance, a gap grows into an outer contour."""


class Edge(NamedTuple):
    """What passes between a pixel and the next."""

    crossing: Rgba
    """As `nib.crossing_of` packs it."""
    gap: Scalar
    """In depth, as a share of the distance."""


class Rules(NamedTuple):
    """The weight of each kind, and what it takes to make a line."""

    outer: Scalar
    inner: Scalar
    crease: Scalar
    intersection: Scalar
    flush: Scalar
    per_gap: Scalar
    """One over the least gap."""
    per_turn: Scalar
    taper: Scalar


class Other(NamedTuple):
    """What is found at a crossing by reading other passes."""

    parts_assets: Scalar
    weight: Scalar
    """Of the line between materials, or round shade."""
    steps: Scalar
    lean: Scalar


def blended_number(ranked: Vector) -> Scalar:
    """The two numbers of an id pass, mixed as they share the pixel."""
    return mix(ranked.z, ranked.x, ranked.y)


def tag_of(force: Scalar, number: Scalar) -> Scalar:
    """A pixel's force and its object's number, in one."""
    return rounded(force * _FORCE_STEPS) + (number + 1)


def pressure(strength: Scalar, taper: Scalar) -> Scalar:
    """The share of its weight that an edge gets, from how many times its threshold it is."""
    return (strength > 1) * mix(1, ramp(0.7, 2, strength), taper)


@function
def weighed_edge(changes: Changes, lens: Lens, angle: Scalar, rules: Rules, other: Other) -> Edge:
    """`angle` is that of one pixel."""
    shape, taper = shape_of(changes, lens, angle), rules.taper
    force, parts_objects = _untagged(abs(changes.across.alpha), shape.next_tag, shape.begins_nearer)

    gap, turn = shape.gap * rules.per_gap, shape.crease * rules.per_turn
    is_contour, is_outer = gap > 1, maximum(ramp(*_OUTER_GAPS, shape.gap), other.parts_assets)
    contour = mix(rules.inner * pressure(gap, taper), rules.outer, is_outer)
    meeting = parts_objects * mix(rules.intersection, rules.flush, shape.turn < 0.3)
    fold = mix(pressure(turn, taper) * rules.crease, meeting, shape.carried > MOST_TONE)
    weight = mix(maximum(fold, other.weight), contour, is_contour) * shape.is_bare * force

    steps, lean = shape.carried + other.steps, shape.carried_lean + other.lean
    offset = _offset(shape, steps, lean, (turn > 1) > is_contour)
    rank = is_contour * 10 + weight
    return Edge(crossing_of(weight, offset, rank, shape.begins_nearer), shape.gap)


def _untagged(own: Scalar, other: Scalar, is_nearer: Scalar) -> tuple[Scalar, Scalar]:
    """The force of the nearer pixel, and whether the two are of different objects."""
    force = floor(mix(other, own, is_nearer)) * (1 / _FORCE_STEPS) - 1 / _FORCE_STEPS
    return force, abs(fract(other) - fract(own)) > 4e-5


def _offset(shape: Shape, steps: Scalar, lean: Scalar, is_crease: Scalar) -> Scalar:
    """Depth places a sharp crease exactly. Any other edge is placed by its anti-aliasing."""
    by_depth = is_crease & shape.is_sharp & (steps < MOST_TONE)
    trust = (shape.is_sharp > shape.is_blended) * -3 + 3
    lean, total = shape.turn_lean * trust + lean, shape.turn * trust + steps
    return mix(lean / (total + NOISE * 2), shape.fold_offset, by_depth)
