"""Telling which kind of edge a crossing is, and so how heavy its line is."""

from typing import NamedTuple

from ...pixel import Offset, Scalar, Vector, function, maximum, mix, ramp, rgba, sample, vector
from . import edges

NUMBER_GAIN, MOST_TONE = 3e4, 3
"""Steps between two objects' numbers, times the first, exceed the second. Those of tone cannot."""
_NOISE = 0.12
"""Steps of tone up to this may be render noise, and do not help to place an edge."""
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


class Sight(NamedTuple):
    step: Scalar
    """Of the tone, or of the objects' shares of the pixel, which far outweigh it."""
    parts_objects: Scalar
    parts_assets: Scalar
    next_force: Scalar


def blended_number(ranked: Vector) -> Scalar:
    """The two numbers of an id pass, mixed as they share the pixel."""
    return mix(ranked.z, ranked.x, ranked.y)


@function
def sight_along(
    tone: Scalar, objects: Vector, assets: Vector, force: Scalar, axis: Offset
) -> Sight:
    seen, asset = blended_number(objects) * NUMBER_GAIN + tone, blended_number(assets)
    there = sample(rgba(vector(seen, objects.x, asset), force), axis)
    step = maximum(abs(there.rgb.x - seen) - _NOISE, 0)
    return Sight(
        step, abs(there.rgb.y - objects.x) > 1e-5, abs(there.rgb.z - asset) > 1e-4, there.alpha
    )


@function
def pressure(strength: Scalar, taper: Scalar) -> Scalar:
    """The share of its weight that an edge gets, from how many times its threshold it is."""
    return (strength > 1) * mix(1, ramp(0.7, 2, strength), taper)


@function
def contour_weight(gap: Scalar, parts_assets: Scalar, inner: Scalar, outer: Scalar) -> Scalar:
    return mix(inner, outer, maximum(ramp(*_OUTER_GAPS, gap), parts_assets))


@function
def fold_weight(
    turns: Vector,
    sights: Vector,
    parts_objects: Scalar,
    crease: Scalar,
    intersection: Scalar,
    flush: Scalar,
) -> Scalar:
    """Where there is no gap."""
    is_flush = turns.x + turns.y + turns.z < 0.3
    meeting = parts_objects * mix(intersection, flush, is_flush)
    return mix(crease, meeting, sights.x + sights.y + sights.z > MOST_TONE)


@function
def edge_offset(
    turns: Vector, sights: Vector, is_blended: Scalar, is_crease: Scalar, fold_offset: Scalar
) -> Scalar:
    """Depth places a sharp crease exactly. Any other edge is placed by its anti-aliasing."""
    is_sharp = turns.y > turns.x + turns.z
    by_depth = is_crease & is_sharp & (sights.x + sights.y + sights.z < MOST_TONE)
    trust = (is_blended | ~is_sharp) * 3
    steps = vector(
        turns.x * trust + sights.x,
        turns.y * trust + sights.y + _NOISE * 2,
        turns.z * trust + sights.z,
    )
    return mix(edges.offset_in(steps), fold_offset, by_depth)
