"""Lanes: the strips of surface that lines are drawn in, a steady width apart on screen.

Where lanes spread, a new one opens between two others and takes its room from them. So a line that
fills a share of its lane gives that tone everywhere, and no line ever moves.
"""

from typing import NamedTuple

from ..pixel import Scalar, clamp, floor, fract, function, maximum, minimum, mix
from .fractal import octave

# Of an octave: when the first new lanes open, and how long each takes. A loose hand takes turns.
_OPENING, _GROWTH = 0.14, 0.4
# Lanes run from this part of their spacing up, so that it is also their mean.
_NARROWEST = 0.93
_CLOSEST = 3.6  # pixels
FILTER_REACH = 1.15
"""The width in pixels over which a smooth mark's edge fades."""


class Lane(NamedTuple):
    offset: Scalar  # from -1 at one side to 1 at the other
    middle: Scalar  # the coordinate of its line, the same at any distance
    width: Scalar  # in pixels


def clear_spacing(pixels: Scalar) -> Scalar:
    """A small frame gets fewer marks than asked for, since closer ones would be all moire."""
    return maximum(pixels, _CLOSEST)


@function
def lane_at(place: Scalar, slope: Scalar, spacing: Scalar, wobble: Scalar) -> Lane:
    """Lanes about `spacing` pixels wide, across a coordinate that changes by `slope` a pixel."""
    scale, zoom = octave(slope * spacing * _NARROWEST)
    cell = floor(place * scale)
    inside = place * scale - cell
    turn = (fract(cell * 0.625) - 0.5) * clamp(wobble * 2.5) + 0.5
    opened = clamp((zoom - _OPENING - turn * (1 - _OPENING - _GROWTH)) * (1 / _GROWTH)) * 0.5
    # A lane narrower than a pixel would be drawn as dashes, so it waits until it is wider.
    cell_width = 1 / (scale * slope)
    opened *= opened * cell_width > minimum(spacing * 0.3, 1.25)
    is_new = abs(inside - 0.5) * 2 < opened
    middle, share = mix(inside > 0.5, 0.5, is_new), mix(1 - opened, opened, is_new)
    return Lane((inside - middle) * 2 / share, (cell + middle) / scale, share * cell_width)


@function
def line_number(middle: Scalar) -> Scalar:
    """A number from 0 to 1 that a line keeps for life. This hash is exact in float32."""
    seed = number = floor(fract(middle * (97 / 16)) * 2048)
    for _ in range(2):
        raised = number * number + seed + 517
        number = raised - floor((raised + 0.5) * (1 / 2039)) * 2039
    return number * (1 / 2048)


@function
def soft_line(offset: Scalar, share: Scalar, width: Scalar) -> Scalar:
    """How much of a pixel is covered by lines that fill `share` of lanes `width` pixels wide."""
    reach, away = minimum(FILTER_REACH / width, 1), minimum(abs(offset), 1)
    far = away + reach
    own = minimum(far, share) - maximum(away - reach, -share)
    return clamp((maximum(own, 0) + maximum(far + share - 2, 0)) / (reach * 2))


@function
def hard_line(offset: Scalar, share: Scalar, width: Scalar, number: Scalar) -> Scalar:
    """The same in whole pixels. Of lines too thin to hold together, some are drawn a pixel wide."""
    pixels = share * width
    return (minimum(abs(offset), 0.9999) * width < maximum(pixels, 1)) & (
        number * 0.9 + 0.05 < pixels
    ) | (share > 0.9999)
