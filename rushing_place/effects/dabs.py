"""Oil strokes in layers from broad to fine, after Hertzmann (1998), without a list of strokes.

Each layer is three staggered grids on a chart, worked out together as the parts of a vector. A
cell holds one stroke, of the colour under its middle. Each layer's cells are half as large as the
last's, and as a surface nears, the broadest strokes fade and finer ones come.
"""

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
from .brush import step_on_screen
from .colour import tone_of
from .flow import edge_direction
from .noise import SMOOTH_NOISE

_LAYERS = 4
_BROADEST = 5
"""The length of a stroke of the first layer, in the usual stroke's widths."""
_STAGGER_X, _STAGGER_Y = vector(0, 0.34, 0.67), vector(0, 0.69, 0.31)
_ONES = vector(1, 1, 1)
_WARM, _GREEN = vector(0.1, 0.015, -0.1), vector(-0.03, 0.02, -0.02)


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
    within: Vector
    """This pixel's place along it and across it, from -1 to 1, and its own number from 0 to 1."""
    to_middle: Vector
    """In cells."""


@function
def dab_at(place: Vector, way: Vector, cell_pixels: Scalar) -> Dab:
    """`way` is the direction of strokes on the chart, and its z how far each may turn from that."""
    x, y = _STAGGER_X + place.x, _STAGGER_Y + place.y
    column, row = floor(x), floor(y)
    # These products are exact in float32, so every processor draws the same strokes.
    first = fract(column * (37 / 256) + row * (101 / 256) + vector(0.125, 0.5, 0.8125))
    second = fract(column * (83 / 256) + row * (23 / 256) + vector(0.25, 0.6875, 0))
    number = fract(first * second * 157 + first)
    turn, slip = (fract(number * 7) - 0.5) * way.z, fract(number * 19) * 0.3 + 0.35
    ahead_x, ahead_y = turn * -way.y + way.x, turn * way.x + way.y
    x, y = x - column - 0.5, y - row - 0.5
    along = (x * ahead_x + y * ahead_y) * (fract(number * 43) * 0.55 + 2.05)
    # The brush lands full, and narrows as it lifts.
    squared = along * along
    half_width = (1 - squared * squared * squared) * (
        along * -0.03 + fract(number * 13) * 0.07 + 0.145
    )
    across = y * ahead_x - x * ahead_y + (slip - 0.5) * (squared - 0.9) * 0.5
    covers = clamp((half_width - abs(across)) * cell_pixels + 0.5)
    left = 1 - covers
    shares = covers * vector(left.y * left.z, left.z, 1)
    cover = dot(shares, _ONES)
    shares /= cover
    within = vector(dot(shares, along), dot(shares, across) * 5.5, dot(shares, number))
    return Dab(cover, within, vector(dot(shares, x), dot(shares, y)) * -1)


@function
def mixed_by_hand(colour: Vector, number: Scalar, amount: Scalar) -> Vector:
    """No two strokes are mixed quite alike."""
    chance = (fract(vector(5, 11, 29) * number) - 0.5) * amount
    stray = _WARM * chance.x + _GREEN * chance.y + chance.z * 0.2
    return colour + stray * (minimum(tone_of(colour) * 2 + 0.4, 1.05))


@function
def dab_layer(
    canvas: Vector,
    model: Rgba,
    place: Vector,
    across: Vector,
    upward: Vector,
    way: Vector,
    cell_pixels: Scalar,
    rank: Scalar,
    style: Vector,
    hairiness: Scalar,
) -> Vector:
    """The canvas with one more layer on it. The chart is in that layer's cells.

    `rank` is how fine its brush is, and `style` holds a hand's straying, relief and variation.
    """
    dab = dab_at(place, way, cell_pixels)
    number = dab.within.z
    loaded = sample(
        model, step_on_screen(dab.to_middle, across, upward, cell_pixels * 0.6), smooth=True
    )
    hairs = (
        vector(dab.within.x * 0.55, dab.within.y * (cell_pixels * hairiness + 0.9)) + number * 97
    )
    bristles = SMOOTH_NOISE.at(hairs)

    # Strokes come and go one by one.
    delay = fract(number * 3) * 0.6
    is_wanted = clamp((loaded.alpha - rank - delay) * 4) * clamp((rank + 1 - delay) * 2.5)
    error = length(loaded.rgb - model.rgb) * (bristles.y * 0.3 + 1) / style.x
    # The brush runs dry toward its end, and what is under it shows between the hairs.
    wet = clamp((bristles.z * 0.45 - dab.within.x) * 3 + 2.6)
    opacity = dab.cover * is_wanted * wet * clamp(4 - error * 3)

    ridge = dab.within.y * dab.within.y * dab.within.y
    paint = mixed_by_hand(loaded.rgb, number, style.z)
    paint += (paint * 0.8 + 0.2) * ((bristles.x * 0.13 + ridge * 0.11) * style.y)
    return mix(canvas, paint, opacity)


@function
def way_on_chart(edges: Vector, across: Vector, upward: Vector) -> Vector:
    flow = edge_direction(edges)
    # A stroke has a head and a tail. They swap on this diagonal, which few edges follow.
    flow *= (dot(flow, vector(0.6, 0.8)) > 0) * 2 - 1
    way = across * flow.x + upward * flow.y
    return way / length(way)


def overpainted(canvas: Vector, model: Rgba, chart: Chart, flow: Flow, hand: Hand) -> Vector:
    """`model` is the picture to paint, and its alpha the rank of the finest brush that it needs."""
    area = abs(dot(chart.across, vector(chart.upward.y, -chart.upward.x)))
    longest = sqrt(dot(chart.across, chart.across) + dot(chart.upward, chart.upward))
    # On a steep surface this lets strokes grow longer, and not much thinner.
    unit = maximum(sqrt(area) * 0.5 + longest * 0.35, 1e-12)
    level = -log2(unit * hand.width * _BROADEST)
    for layer in range(_LAYERS):
        index = floor(level) + layer
        scale, rank = exp2(floor(level)) * 2**layer, index - level
        place = chart.place * scale + fract(vector(0.375, 0.59375) * index)
        steps = chart.across * scale, chart.upward * scale
        # A long stroke that followed every small edge would look like marbling.
        way = way_on_chart(flow.broad + flow.near * ramp(0.8, 2.6, rank), *steps)
        way += vector(0, 0, flow.freedom)
        straying = hand.straying * minimum(rank * 0.25 + 0.7, 1.2)
        style = vector(straying, hand.relief, hand.variation)
        canvas = dab_layer(
            canvas, model, place, *steps, way, 1 / (unit * scale), rank, style, hand.step * 0.055
        )
    return canvas
