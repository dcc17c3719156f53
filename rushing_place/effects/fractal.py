"""Dots and lines that keep their spacing on screen at any distance and any slant.

Each pattern is a threshold spread evenly from 0 to 1, so ink wherever it is below a share covers
just that share. Moving closer adds marks between those already there, each growing from nothing.
"""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    dot,
    floor,
    fract,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    sqrt,
    vector,
)
from .anchors import Chart
from .fractal_tables import DOTS, FRACTAL_DOTS, ROWS, STEPS, TEXELS
from .quick_maths import halvings, power_above
from .spots import covered, disc_share, dot_steepness, softly_covered

# The share of an octave over which a new line grows. Lines take turns within the remainder.
_LINE_GROWTH = 0.625
# Between these ratios of foreshortening, flat dots give way to rows of round ones.
_STEEP = 2.2, 3.4


class Lines(NamedTuple):
    threshold: Scalar
    nearest: Scalar  # the coordinate of the line that this pixel belongs to


def octave(spacing: Scalar) -> tuple[Scalar, Scalar]:
    """One over the power of two above a spacing, and how far the spacing has shrunk from it."""
    spacing = maximum(spacing, 1e-12)
    scale = 1 / power_above(spacing)
    return scale, halvings(spacing * scale)


def _pixel_area(across: Vector, upward: Vector) -> Scalar:
    return abs(dot(across, vector(upward.y, -upward.x)))


@function
def fractal_lines(place: Scalar, spacing: Scalar) -> Lines:
    """Lines across one coordinate, about `spacing` of it apart."""
    scale, zoom = octave(spacing)
    cell, inside = floor(place * scale), fract(place * scale)
    turn = fract(cell * 0.625) * (1 - _LINE_GROWTH)
    # The new line midway takes its ink from the two beside it, so tone does not change.
    new_share = clamp((zoom - turn) * (1 / _LINE_GROWTH)) * 0.5
    from_middle = abs(inside * 2 - 1)
    old, new = (1 - from_middle) / (1 - new_share), from_middle / maximum(new_share, 1e-6)
    return Lines(minimum(old, new), (cell + mix(inside > 0.5, 0.5, new < old)) / scale)


@function
def flat_dots(place: Vector, spacing: Scalar, on_grid: Scalar) -> Scalar:
    """Dots as if printed on the chart, about `spacing` of it apart, scattered or on a grid."""
    scale, zoom = octave(spacing)
    step = minimum(floor(zoom * STEPS), STEPS - 1)
    row = (step + on_grid * STEPS) * ROWS + 1
    slices = FRACTAL_DOTS.at(fract(place * (scale * (1 / DOTS))) * TEXELS + vector(0, row))
    return mix(slices.x, slices.y, zoom * STEPS - step)


@function
def rows_of_dots(place: Vector, across: Vector, upward: Vector, spacing: Scalar) -> Scalar:
    """Dots that are round on screen however steep the surface, about `spacing` pixels apart.

    Rows, and the dots along them, each choose their own octave.
    """
    slope_squared = across.y * across.y + upward.y * upward.y
    slope = sqrt(slope_squared)
    row = fractal_lines(place.y, slope * spacing)
    # Go straight across the screen to the middle of the row, so that dots do not lean.
    lean = (across.x * across.y + upward.x * upward.y) / slope_squared
    along = place.x - lean * (place.y - row.nearest)
    # Rows in step with each other would beat. This hash is exact in float32.
    seed = floor(fract(row.nearest * (97 / 16)) * 2048)
    shift = (seed * seed - floor((seed * seed + 0.5) * (1 / 2039)) * 2039) * 0.00113
    column = fractal_lines(along + shift, _pixel_area(across, upward) / slope * spacing)
    return disc_share((row.threshold * row.threshold + column.threshold * column.threshold) * 0.25)


def scattered_noise(chart: Chart, size: Scalar) -> Scalar:
    """A noise from 0 to 1, fixed to the chart, with swells about `size` pixels wide."""
    unit = sqrt(_pixel_area(chart.across, chart.upward))
    return flat_dots(chart.place, unit * size, lift(0))


class Dots(NamedTuple):
    """The ink of dots on a pixel."""

    hard: Scalar
    soft: Scalar


@function
def anchored_dots(
    place: Vector, across: Vector, upward: Vector, spacing: Scalar, on_grid: Scalar, share: Scalar
) -> Dots:
    """Dots that lie about `spacing` pixels apart and cover `share` of the area."""
    area = _pixel_area(across, upward)
    # A ratio of foreshortening plus its inverse, which is cheaper than the ratio itself.
    slant = (dot(across, across) + dot(upward, upward)) / area
    start, end = (ratio + 1 / ratio for ratio in _STEEP)
    flat_share = share * (1 - ramp(start, end, slant))
    # The two patterns are unrelated, so the second covers its share of what the first leaves.
    row_share = (share - flat_share) / (1 - flat_share)
    flat = flat_dots(place, sqrt(area) * spacing, on_grid)
    rows = rows_of_dots(place, across, upward, spacing)
    pairs = (flat, flat_share), (rows, row_share)
    first, second = (softly_covered(*pair, dot_steepness(pair[1], spacing)) for pair in pairs)
    return Dots(covered(*pairs[0]) | covered(*pairs[1]), mix(first, 1, second))
