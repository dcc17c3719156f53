"""Oil strokes in layers from broad to fine, after Hertzmann (1998), without a list of strokes.

Each layer is three staggered grids on a chart, worked out together as the parts of a vector. A
cell holds one stroke, of the colour under its middle. Each layer's cells are half as large as the
last's, and as a surface nears, the broadest strokes fade and finer ones come.
"""

import math
from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    clamp,
    dot,
    exp2,
    floor,
    fract,
    function,
    length,
    log2,
    maximum,
    minimum,
    mix,
    ramp,
    sample,
    sqrt,
    vector,
)
from .anchors import Chart
from .colour import tone_of
from .noise import SMOOTH_NOISE

_LAYERS = 4
_BROADEST = 5
"""The length of a stroke of the first layer, in the usual stroke's widths."""
_STAGGER_X, _STAGGER_Y = vector(0, 0.34, 0.67), vector(0, 0.69, 0.31)
_WARM, _GREEN = (0.1, 0.015, -0.1), (-0.03, 0.02, -0.02)
_HALF_WIDTHS = 5.5  # in a cell
_HEAD = math.atan2(0.8, 0.6)
"""A stroke's head is on this side. It swaps with the tail on a diagonal, which few edges follow."""


class Flow(NamedTuple):
    """The structure tensors of edges far around and near by, which strokes run along."""

    broad: Vector
    near: Vector
    freedom: Scalar
    """How far each stroke may turn from them."""


class Hand(NamedTuple):
    width: Scalar
    """Of a usual stroke, in pixels."""
    straying: Scalar
    """The difference in colour at which a stroke stops."""
    relief: Scalar
    variation: Scalar
    step: Scalar
    """The frame's pixels to one of the canvas's. Bristles keep their width in the frame."""


class Dab(NamedTuple):
    """The topmost stroke of a layer."""

    cover: Scalar
    along: Scalar
    across: Scalar
    """This pixel's place in it: along from -1 to 1, and across in cells."""
    number: Scalar
    """Its own, from 0 to 1."""
    x: Scalar
    y: Scalar
    """From its middle to this pixel, in cells."""


class Way(NamedTuple):
    x: Scalar
    y: Scalar


# The compositor takes as long to part a vector as over five sums, so these functions pass numbers.
@function
def dab_at(
    x: Scalar, y: Scalar, way_x: Scalar, way_y: Scalar, freedom: Scalar, cell_pixels: Scalar
) -> Dab:
    """At a place in cells. The way is that of strokes on the chart, from which each may turn."""
    xs, ys = _STAGGER_X + x, _STAGGER_Y + y
    column, row = floor(xs), floor(ys)
    # These products are exact in float32, so every processor draws the same strokes.
    first = fract(column * (37 / 256) + (row * (101 / 256) + vector(0.125, 0.5, 0.8125)))
    second = fract(column * (83 / 256) + (row * (23 / 256) + vector(0.25, 0.6875, 0)))
    number = fract(first * (second * 157 + 1))
    turn, bend = (fract(number * 7) - 0.5) * freedom, fract(number * 19) * 0.15 - 0.075
    ahead_x, ahead_y = turn * -way_y + way_x, turn * way_x + way_y
    xs, ys = xs - column - 0.5, ys - row - 0.5
    along = (xs * ahead_x + ys * ahead_y) * (fract(number * 43) * 0.55 + 2.05)
    # The brush lands full, and narrows as it lifts.
    squared = along * along
    narrowing = along * 0.03 + (fract(number * 13) * -0.07 - 0.145)
    half_width = (squared * squared * squared - 1) * narrowing
    across = ys * ahead_x + (bend * (squared - 0.9) - xs * ahead_y)
    covers = clamp((half_width - abs(across)) * cell_pixels + 0.5)
    top, left = covers.z, 1 - covers.z
    middle = covers.y * left
    bottom = covers.x * (left - middle)
    cover, shares = bottom + middle + top, vector(bottom, middle, top)
    whole = 1 / cover
    return Dab(cover, *(dot(shares, each) * whole for each in (along, across, number, xs, ys)))


@function
def mixed_by_hand(colour: Vector, number: Scalar, amount: Scalar) -> Vector:
    """No two strokes are mixed quite alike."""
    amount *= minimum(tone_of(colour) * 2 + 0.4, 1.05)
    warm, green, light = ((fract(number * each) - 0.5) * amount for each in (5, 11, 29))
    strays = (warm * w + (green * g + light * 0.2) for w, g in zip(_WARM, _GREEN, strict=True))
    return colour + vector(*strays)


@function
def laid_on(
    canvas: Vector,
    model: Vector,
    loaded: Rgba,
    cover: Scalar,
    along: Scalar,
    across: Scalar,
    number: Scalar,
    rank: Scalar,
    hairs: Scalar,
    straying: Scalar,
    relief: Scalar,
    variation: Scalar,
) -> Vector:
    """The canvas with a layer of strokes on it. `rank` is how fine their brush is."""
    across, start = across * _HALF_WIDTHS, number * 97
    bristles = SMOOTH_NOISE.at(vector(along * 0.55 + start, across * hairs + start))

    # Strokes come and go one by one.
    delay = fract(number * 3) * 0.6
    is_wanted = clamp((loaded.alpha - rank - delay) * 4) * clamp((rank - delay) * 2.5 + 2.5)
    straying *= minimum(rank * 0.25 + 0.7, 1.2)
    error = length(loaded.rgb - model) * (bristles.y * 0.3 + 1) / straying
    # The brush runs dry toward its end, and what is under it shows between the hairs.
    wet = clamp(bristles.z * 1.35 + (along * -3 + 2.6))
    opacity = cover * is_wanted * wet * clamp(error * -3 + 4)

    paint = mixed_by_hand(loaded.rgb, number, variation)
    height = (bristles.x * 0.13 + across * across * across * 0.11) * relief
    return mix(canvas, paint * (height * 0.8 + 1) + height * 0.2, opacity)


@function
def way_on_chart(
    cosine: Scalar, sine: Scalar, head_x: Scalar, head_y: Scalar, side_x: Scalar, side_y: Scalar
) -> Way:
    """From `_doubled` edges, and the steps on the chart for `_HEAD` and a quarter turn from it."""
    ahead = sqrt(cosine * cosine + sine * sine) + cosine
    x, y = head_x * ahead + side_x * sine, head_y * ahead + side_y * sine
    unit = 1 / sqrt(x * x + y * y)
    return Way(x * unit, y * unit)


def _doubled(edges: Vector) -> tuple[Scalar, Scalar]:
    """The cosine and sine of twice the angle from `_HEAD` to the edges, times their strength."""
    cosine, sine = math.cos(_HEAD * 2), math.sin(_HEAD * 2)
    rows = vector(-cosine, cosine, -2 * sine), vector(sine, -sine, -2 * cosine)
    return dot(edges, rows[0]), dot(edges, rows[1])


def overpainted(canvas: Vector, model: Rgba, chart: Chart, flow: Flow, hand: Hand) -> Vector:
    """`model` is the picture to paint, and its alpha the rank of the finest brush that it needs."""
    across, upward = chart.across, chart.upward
    area = across.x * upward.y - across.y * upward.x
    longest = sqrt(dot(across, across) + dot(upward, upward))
    # On a steep surface this lets strokes grow longer, and not much thinner.
    unit = maximum(sqrt(abs(area)) * 0.5 + longest * 0.35, 1e-12)
    level = -log2(unit * hand.width * _BROADEST)
    first, inverse = exp2(floor(level)), unit / area
    head, side = (
        (across * math.cos(angle) + upward * math.sin(angle)) * (1 / unit)
        for angle in (_HEAD, _HEAD + math.pi / 2)
    )
    edges = list(zip(_doubled(flow.broad), _doubled(flow.near), strict=True))
    for layer in range(_LAYERS):
        index, scale = floor(level) + layer, first * 2**layer
        rank, cell_pixels = index - level, 1 / (unit * first) * 0.5**layer
        # A long stroke that followed every small edge would look like marbling.
        cosine, sine = (near * ramp(0.8, 2.6, rank) + broad for broad, near in edges)
        way = way_on_chart(cosine, sine, head.x, head.y, side.x, side.y)
        x = chart.place.x * scale + fract(index * 0.375)
        y = chart.place.y * scale + fract(index * 0.59375)
        dab = dab_at(x, y, *way, flow.freedom, cell_pixels)

        # The way to its middle, cut short where the surface slopes so much that it runs away.
        right = (dab.y * upward.x - dab.x * upward.y) * inverse
        up = (dab.x * across.y - dab.y * across.x) * inverse
        pixels = cell_pixels * minimum(0.6 / sqrt(right * right + up * up), 1)
        loaded = sample(model, vector(right * pixels, up * pixels), smooth=True)
        hairs = cell_pixels * (hand.step * 0.055) + 0.9
        style = hand.straying, hand.relief, hand.variation
        canvas = laid_on(canvas, model.rgb, loaded, *dab[:4], rank, hairs, *style)
    return canvas
