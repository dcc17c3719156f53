"""Telling which kind of edge a crossing is, and so how heavy its line is."""

from typing import NamedTuple

from ...pixel import (
    Offset,
    Rgba,
    Scalar,
    Vector,
    function,
    maximum,
    mix,
    ramp,
    rgba,
    sample,
    vector,
)
from .edges import Shape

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


def seen(tone: Scalar, objects: Vector, assets: Vector, force: Scalar) -> Rgba:
    """All that `sight_along` reads of a pixel."""
    blended = blended_number(objects) * NUMBER_GAIN + tone
    return rgba(vector(blended, objects.x, blended_number(assets)), force)


@function
def sight_along(here: Rgba, axis: Offset) -> Sight:
    there = sample(here, axis)
    return Sight(
        maximum(abs(there.rgb.x - here.rgb.x) - _NOISE, 0),
        abs(there.rgb.y - here.rgb.y) > 1e-5,
        abs(there.rgb.z - here.rgb.z) > 1e-4,
        there.alpha,
    )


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
    return mix(lean / (total + _NOISE * 2), shape.fold_offset, by_depth)
