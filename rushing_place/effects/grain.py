"""Grain and noise that keep their size on screen, and hold to an anchor.

Paper, washes and dry media take every random value from a chart of `grain_place`. Boil moves that
chart, and so draws them all afresh.
"""

import math
from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    atan2,
    cross,
    dot,
    exp2,
    floor,
    fract,
    function,
    halved,
    lift,
    log2,
    maximum,
    minimum,
    mix,
    resize,
    rgba,
    rounded,
    sample,
    sqrt,
    switch,
    turned,
    vector,
)
from ..pixel.sampling import Picture
from .anchors import Chart
from .form import anchor_places
from .fractal import octave
from .frame import Frame
from .noise import CLOUD_DEVIATION, CLOUD_WIDTH, CLOUDS
from .paper_sheets import DEVIATION, TEETH_ACROSS

_BEARINGS = 16  # in half a turn: the directions in which a slant can be undone
_THIRD_TURN = math.tau / 3
_FINEST_TOOTH = 2  # pixels, or a small frame would show only static


class Steps(NamedTuple):
    """The least and the most that a place changes over one pixel, in any direction."""

    least: Scalar
    most: Scalar


class Unslanted(NamedTuple):
    place: Vector
    step: Scalar


def grain_place(frame: Frame, anchor: Scalar) -> Rgba:
    """For the anchors in the order of `ANCHORS`. Alpha is 1 where the place is flat."""
    return switch(anchor, *anchor_places(frame, lift(1)))


def stored(noise: Vector) -> Vector:
    """Kernels and shaders store only what is sampled, and work the rest out again in each pass."""
    return sample(noise, vector(0, 0))


@function
def pixel_steps(across: Vector, upward: Vector) -> Steps:
    """The least does not change as a surface turns away, so what is sized by it holds still."""
    mean, area = (dot(across, across) + dot(upward, upward)) * 0.5, cross(across, upward)
    most = mean + sqrt(maximum(mean * mean - dot(area, area), 0))
    return Steps(sqrt(dot(area, area) / most), sqrt(most))


@function
def unslanted(place: Vector, across: Vector, upward: Vector) -> Unslanted:
    """A flat chart with most of its foreshortening undone, so that grain is round on a floor.

    It is undone in steps, between which nothing moves. Grain hides the seams.
    """
    steps = pixel_steps(across, upward)
    halvings = minimum(floor(log2(maximum(steps.most / steps.least * 0.83, 1))), 3)
    squared, shear = across * across + upward * upward, across.x * across.y + upward.x * upward.y
    turns = atan2(shear * 2, squared.x - squared.y) * (1 / math.tau)
    bearing = fract(rounded(turns * _BEARINGS) * (1 / _BEARINGS)) * (halvings > 0) * math.pi
    squeeze = exp2(-halvings)
    step = maximum(steps.least * 1.1, steps.most * squeeze * 0.45)
    return Unslanted(turned(place, bearing) * vector(squeeze, 1), step)


@function
def faded(first: Vector, second: Vector, amount: Scalar) -> Vector:
    """Between two unrelated noises, with no loss of contrast on the way."""
    return mix(first, second, amount) * (amount * (1 - amount) * 1.66 + 1)


@function
def solid_clouds(place: Vector, width: Scalar) -> Vector:
    """Three unrelated noises with a deviation of 1, whose swells are about `width` of a place wide.

    Three octaves are cast from three sides, so no surface is edge-on to all, and there is no seam.
    """
    level = -log2(maximum(width, 1e-12))
    zoom, scaled = fract(level), place * (exp2(floor(level)) * (CLOUD_WIDTH * 0.7))
    ground, height = turned(scaled, floor(level) * _THIRD_TURN), vector(0, scaled.z * 0.82)
    total = vector(0, 0, 0)
    for weight in (1 - zoom, 1 - zoom * 0.3, zoom * 0.7):
        total += (CLOUDS.at(ground * vector(1, 0.58) + height) - 0.5) * weight
        ground, height = turned(ground, lift(_THIRD_TURN)) * 2, height * 2
    return total * (1 / (CLOUD_DEVIATION * (1.4 - zoom * (0.9 - zoom * 0.5))))


def halved_clouds_on(frame: Frame, chart: Chart, size: Scalar) -> Vector:
    """With swells about `size` pixels wide. On a steep surface they stretch, like brush marks.

    They are made at half the frame's size, which shows only on the very pixels of a silhouette.
    """
    steps = pixel_steps(chart.across, chart.upward)
    small = halved(rgba(chart.place, maximum(steps.least, steps.most * 0.25) * size), frame.size)
    return solid_clouds(small.rgb, small.alpha)


def clouds_on(frame: Frame, chart: Chart, size: Scalar) -> Vector:
    return stored(resize(halved_clouds_on(frame, chart, size), frame.size))


def tooth_on(chart: Chart, sheet: Picture, size: Scalar) -> Vector:
    """A sheet's three channels, each with a deviation of 1, for teeth `size` pixels wide."""
    flat = unslanted(*chart)
    scale, zoom = octave(flat.step * maximum(size, _FINEST_TOOTH) * TEETH_ACROSS)
    coarse, fine = (sheet.at(flat.place * each) - 0.5 for each in (scale, scale * 2))
    return faded(coarse, fine, zoom) * (1 / DEVIATION)


def tooth_on_screen(frame: Frame, sheet: Picture, size: Scalar) -> Vector:
    """The same at just one scale, so that a scan looks like itself."""
    sheets_up = frame.height / (maximum(size, _FINEST_TOOTH) * TEETH_ACROSS)
    return (sheet.at(frame.place(sheets_up) + 0.5) - 0.5) * (1 / DEVIATION)
