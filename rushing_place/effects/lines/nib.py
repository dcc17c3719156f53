"""Drawing lines of any width, true to a fraction of a pixel, through the places that edges cross.

Blurring those places gives each pixel the middle of the ones around it, which is the nearest point
of a line. Two lines that nearly touch become one, and not a blot.
"""

import math
from typing import NamedTuple

from ...pixel import (
    Offset,
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    maximum,
    ramp,
    rgba,
    rounded,
    sample,
    softened,
    sqrt,
    vector,
)
from ...pixel.sampling import small_blur
from ...pixel.values import V
from ..quick_maths import HIGH_ROOT, high_root

TIE_SHIFT = 0.2
"""Exact lines move this far left and down. Upright edges often lie just between two pixels."""


class Seeds(NamedTuple):
    """The crossings on a pixel's four sides, each shared with the pixel beyond it."""

    sums: Rgba
    """The counts of those along x and along y, and then the sum of their places."""
    widths: Scalar
    on_edge: Scalar
    """More than 0 beside an edge, and much more on its nearer side."""


class Crowd(NamedTuple):
    """The seeds further around a pixel."""

    middle_x: Scalar
    middle_y: Scalar
    lines: Scalar
    """1 on a lone line, a half at its end, and more where lines crowd."""


class Line(NamedTuple):
    distance: Scalar
    is_bent: Scalar


class Middle(NamedTuple):
    """Of the seeds near a pixel."""

    distance: Scalar
    root: Scalar
    """The `high_root` of how many lines they make."""
    is_bent: Scalar


class Share(NamedTuple):
    """What a pixel takes of the two crossings on one axis."""

    packed: Rgba
    """How much of them, their offsets and their widths by that much, and its part of `on_edge`."""
    is_crossed: Scalar
    """Each crossing goes to just one of its two pixels, so these make a closed line."""
    is_last: Scalar
    """Whether a line crosses just ahead."""


def crossing_of(width: Scalar, offset: Scalar, rank: Scalar, begins_nearer: Scalar) -> Rgba:
    """The offset is in pixels from midway to the next pixel.

    Passes can put one edge on two neighbouring crossings. The higher in rank keeps it.
    """
    return rgba(vector(width, offset, rank), begins_nearer)


@function
def share_along(ahead: Rgba, axis: Offset) -> Share:
    """From the crossing ahead of each pixel."""
    behind = sample(ahead, -axis)
    width, offset, rank, begins_nearer = ahead.rgb.x, ahead.rgb.y, ahead.rgb.z, ahead.alpha
    its_width, its_offset, its_rank = behind.rgb.x, behind.rgb.y, behind.rgb.z
    first = (width > 0) * clamp(0.5 - offset) * (its_rank < rank * 1.01)
    second = (its_width > 0) * clamp(its_offset + 0.5) * (rank < its_rank * 1.01)
    offsets = first * (offset + 0.5) + second * (its_offset - 0.5)
    on_edge = (width > 0) * (begins_nearer + 0.03) + (its_width > 0) * (1.03 - behind.alpha)
    is_crossed = ((width > 0) & (offset < TIE_SHIFT)) | (
        (its_width > 0) & ~(its_offset < TIE_SHIFT)
    )
    widths = first * width + second * its_width
    return Share(rgba(vector(first + second, offsets, widths), on_edge), is_crossed, width > 0)


@function
def seeds_of(along_x: Rgba, along_y: Rgba, column: Scalar, row: Scalar) -> Seeds:
    """From each axis's packed share."""
    x, y = along_x.rgb, along_y.rgb
    total = x.x + y.x
    sums = rgba(vector(x.x, y.x, column * total + x.y), row * total + y.y)
    return Seeds(sums, x.z + y.z, along_x.alpha + along_y.alpha)


def _line_count(along_x: Scalar, along_y: Scalar, radius: Scalar) -> Scalar:
    """From counts that are blurred by this radius."""
    return _hypotenuse(along_x, along_y) * (sqrt(_variance(radius)) * math.sqrt(math.tau))


def _hypotenuse(x: Scalar, y: Scalar) -> Scalar:
    return sqrt(x * x + y * y)


def _variance(radius: Scalar) -> Scalar:
    """Of the blur, and of sharing a crossing between two pixels."""
    return radius * radius * (1 / 9) + 1 / 6


def _facing(share_along_x: Scalar) -> Vector:
    """Square to the line. Seeds are not evenly spaced along it, so only offsets that way count."""
    # Squared, so that the one crossing at each step of a nearly level line does not turn it.
    x, y = share_along_x * share_along_x, (1 - share_along_x) * (1 - share_along_x)
    scale = 1 / _hypotenuse(x, y)
    return vector(x * scale, y * scale)


def _across(facing: Vector, x: Scalar, y: Scalar) -> Scalar:
    return abs(x) * facing.x + abs(y) * facing.y


@function
def line_distance(
    to_middle: Scalar, root: Scalar, soft_root: Scalar, radius: Scalar, slack: Scalar
) -> Scalar:
    """The way to the middle of the seeds is the slope of their count's logarithm.

    So its curvature is how much that way shrinks over a pixel, which is 1 beside a lone line.
    """
    per_root = _variance(radius) * HIGH_ROOT
    # Under a narrow blur it dips sharply between close lines, and would break them.
    eased = maximum(3.5 - radius, 0) * 0.1
    closing = (1 - soft_root / root) * (per_root * 4) + eased
    # Between two close lines the middle moves with the pixel, and would make a band of them.
    # What the way fails to shrink by tells how far the seeds lie to either side of that middle.
    aside = maximum(0.4 - closing, 0) * (_variance(radius) * 1.2)
    to_middle = sqrt(to_middle * to_middle * (clamp(0.7 - closing) * 2 + 1) + aside)
    # Past a line's end, seeds are too few for it to be near.
    return maximum(to_middle, sqrt((1 - root) * (per_root * 2)) - slack)


def reach_of(widest: Scalar) -> Scalar:
    return maximum(widest * 0.5 + 1.3, 2.2)


@function
def crowd_of(small: Rgba, radius: Scalar) -> Crowd:
    """From halved seeds, and at their size."""
    broad = small_blur(small, radius)
    per_seed = 1 / (broad.rgb.x + broad.rgb.y)
    lines = _line_count(broad.rgb.x, broad.rgb.y, radius)
    return Crowd(broad.rgb.z * per_seed, broad.alpha * per_seed, lines)


def carried(small: V, reach: Scalar) -> V:
    """Spreads what is on halved seeds just far enough to cover their lines once it is stretched."""
    return blur(small, maximum(reach * 0.5 - 0.6, 1.05))


def line_through(
    seeds: Rgba,
    crowd: Rgba,
    pixel: Vector,
    reach: Scalar,
    slack: Scalar,
    shift_x: Scalar,
    shift_y: Scalar,
) -> Line:
    """From the seeds within `reach`, steadied by the middle of the crowd.

    A shift of up to `slack` pixels moves it.
    """
    to_middle, root, is_bent = middle_of(shift_x, shift_y, blur(seeds, reach), crowd, pixel, reach)
    return Line(line_distance(to_middle, root, softened(root), reach, slack + 0.4), is_bent)


@function
def middle_of(
    shift_x: Scalar, shift_y: Scalar, near: Rgba, crowd: Rgba, pixel: Vector, reach: Scalar
) -> Middle:
    per_seed = 1 / (near.rgb.x + near.rgb.y)
    middle_x, middle_y = near.rgb.z * per_seed, near.alpha * per_seed
    pull_x, pull_y = middle_x - pixel.x, middle_y - pixel.y

    # The middle of a longer stretch is steadier. On a lone, straight line the two agree.
    facing = _facing(near.rgb.x * per_seed)
    on_x, on_y = crowd.rgb.x - middle_x, crowd.rgb.y - middle_y
    bend = _across(facing, on_x, on_y)
    trust = 1 - ramp(0.25, 0.55, bend)
    to_middle = _across(facing, on_x * trust + pull_x + shift_x, on_y * trust + pull_y + shift_y)
    return Middle(to_middle, high_root(_line_count(near.rgb.x, near.rgb.y, reach)), bend > 0.2)


@function
def smooth_cover(distance: Scalar, width: Scalar) -> Scalar:
    """The share of a pixel that a line covers. Its ink is the same wherever it falls."""
    # One thinner than a pixel is drawn paler, since a narrower one would move in steps.
    return clamp(maximum(width, 1) * 0.5 + (0.5 - distance)) * clamp(width)


@function
def exact_cover(distance: Scalar, width: Scalar) -> Scalar:
    """Whole pixels. A line that is too thin for that is left out."""
    return (distance < maximum(rounded(width), 1) * 0.5 + 0.005) & (width > 0.45)
