"""Telling which kind of edge a crossing is, and so how heavy its line is."""

from typing import NamedTuple

from ...pixel import Scalar, Vector, floor, function, maximum, mix, ramp, rounded
from .edges import NOISE, Shape

NUMBER_GAIN, MOST_TONE = 3e4, 3
"""Steps between two objects' numbers, times the first, exceed the second. Those of tone cannot."""
_FORCE_STEPS = 64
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
    gap: Scalar
    """In depth, as a share of the distance."""


def blended_number(ranked: Vector) -> Scalar:
    """The two numbers of an id pass, mixed as they share the pixel."""
    return mix(ranked.z, ranked.x, ranked.y)


def tag_of(force: Scalar, number: Scalar) -> Scalar:
    """A pixel's force and its object's number, in one."""
    return rounded(force * _FORCE_STEPS) + (number + 1)


def untagged(tag: Scalar, number: Scalar) -> tuple[Scalar, Scalar]:
    """The force in a tag, and whether its object has another number than this."""
    whole = floor(tag)
    return whole * (1 / _FORCE_STEPS) - 1 / _FORCE_STEPS, abs(tag - whole - number) > 4e-5


@function
def pressure(strength: Scalar, taper: Scalar) -> Scalar:
    """The share of its weight that an edge gets, from how many times its threshold it is."""
    return (strength > 1) * mix(1, ramp(0.7, 2, strength), taper)


@function
def contour_weight(gap: Scalar, parts_assets: Scalar, inner: Scalar, outer: Scalar) -> Scalar:
    return mix(inner, outer, maximum(ramp(*_OUTER_GAPS, gap), parts_assets))


def fold_weight(
    shape: Shape, parts_objects: Scalar, crease: Scalar, intersection: Scalar, flush: Scalar
) -> Scalar:
    """Where there is no gap."""
    meeting = parts_objects * mix(intersection, flush, shape.turn < 0.3)
    return mix(crease, meeting, shape.carried > MOST_TONE)


def edge_offset(shape: Shape, is_crease: Scalar) -> Scalar:
    """Depth places a sharp crease exactly. Any other edge is placed by its anti-aliasing."""
    by_depth = is_crease & shape.is_sharp & (shape.carried < MOST_TONE)
    trust = (shape.is_blended | ~shape.is_sharp) * 3
    lean, total = shape.turn_lean * trust + shape.carried_lean, shape.turn * trust + shape.carried
    return mix(lean / (total + NOISE * 2), shape.fold_offset, by_depth)
