"""Grain and noise that keep their size on screen, and hold to an anchor.

Paper, washes and dry media take every random value from a chart of `grain_place`. Boil moves that
chart, and so draws them all afresh.
"""

import math
from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    cross,
    dot,
    exp2,
    floor,
    fract,
    function,
    length,
    lift,
    log2,
    maximum,
    minimum,
    mix,
    picked,
    rounded,
    sample,
    sqrt,
    switch,
    turned,
    vector,
)
from ..pixel.sampling import Picture, half_of
from .anchors import (
    Chart,
    camera_rays,
    exact_chart,
    lacks_rest,
    quick_chart,
    redrawn,
)
from .fractal import octave
from .frame import Frame
from .noise import CLOUD_DEVIATION, CLOUD_WIDTH, CLOUDS
from .paper_sheets import DEVIATION, TEETH_ACROSS
from .quick_maths import power_above

_BEARINGS = 4  # in an eighth of a turn: the directions in which a slant can be undone
_THIRD_TURN = math.tau / 3
_FINEST_TOOTH = 2  # pixels, or a small frame would show only static


class Steps(NamedTuple):
    """The least and the most that a place changes over one pixel, in any direction."""

    least: Scalar
    most: Scalar


class Unslanted(NamedTuple):
    place: Vector
    step: Scalar


def grain_place(frame: Frame, anchor: Scalar) -> Vector:
    """For the anchors in the order of `ANCHORS`. Grain has no direction, so its sky is a ball."""
    ray = camera_rays(frame).place
    sky = ray * (1 / length(ray))
    return switch(anchor, frame.place(lift(1)), sky, mix(frame.rest, sky, lacks_rest(frame)))


def grain_chart(frame: Frame, place: Vector) -> Chart:
    return redrawn(frame, quick_chart(frame, place))


def stored(noise: Vector) -> Vector:
    """Kernels and shaders store only what is sampled, and work the rest out again in each pass."""
    return sample(noise, vector(0, 0))


@function
def pixel_steps(across: Vector, upward: Vector) -> Steps:
    """The least does not change as a surface turns away, so what is sized by it holds still."""
    mean, area = (dot(across, across) + dot(upward, upward)) * 0.5, cross(across, upward)
    most = mean + sqrt(maximum(mean * mean - dot(area, area), 0))
    return Steps(sqrt(dot(area, area) / most), sqrt(most))


def _step_for(least: Scalar, slanted: Scalar) -> Scalar:
    """Noise is coarser on a slant, but the jump at a silhouette must not make it one value."""
    return minimum(maximum(least, slanted), least * 8)


@function
def unslanted(place: Vector, across: Vector, upward: Vector) -> Unslanted:
    """A flat chart with most of its foreshortening undone, so that grain is round on a floor.

    It is undone in steps, between which nothing moves. Grain hides the seams.
    """
    squared, shear = across * across + upward * upward, across.x * across.y + upward.x * upward.y
    lead = (squared.x - squared.y) * 0.5
    spread = sqrt(lead * lead + shear * shear)
    most = sqrt(squared.y + lead + spread)
    least = abs(across.x * upward.y - across.y * upward.x) / most
    squeeze = 2 / power_above(minimum(maximum(most / least * 0.83, 1.01), 15))
    # The way in which the place changes most, as a tangent from the nearer axis.
    is_slanted = squeeze < 0.75
    tangent = rounded(shear / (spread + abs(lead)) * _BEARINGS) * (1 / _BEARINGS) * is_slanted
    is_steep = ((lead < 0) | (tangent < -0.9)) & is_slanted
    near = 1 / sqrt(tangent * tangent + 1)
    cosine, sine = mix(near, tangent * near, is_steep), mix(tangent * near, near, is_steep)
    seen = vector(dot(place, vector(cosine, sine)) * squeeze, dot(place, vector(-sine, cosine)))
    return Unslanted(seen, _step_for(least * 1.1, most * squeeze * 0.45))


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


def small_clouds(frame: Frame, place: Vector, size: Scalar, share: float = 0.5) -> Vector:
    """With swells about `size` pixels wide. On a steep surface they stretch, like brush marks.

    They are made at a share of the frame's size, which shows only beside a silhouette.
    """
    small = half_of(frame.size * (share * 2))
    chart = exact_chart(frame, picked(place, small))
    place = redrawn(frame, chart, lambda move: picked(move, small) * share).place
    steps = pixel_steps(chart.across, chart.upward)
    return solid_clouds(place, _step_for(steps.least, steps.most * 0.25) * (size * share))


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
