"""Drawing lines of any width, true to a fraction of a pixel, through the places that edges cross.

Blurring those places gives each pixel the middle of the ones around it, which is the nearest point
of a line. Two lines that nearly touch become one, and not a blot.
"""

import math
from typing import NamedTuple

from ...pixel import (
    Offset,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    log2,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    rounded,
    sample,
    sqrt,
    vector,
)

TIE_SHIFT = 0.2
"""Exact lines move this far left and down. Upright edges often lie just between two pixels."""


class Seeds(NamedTuple):
    """The crossings on a pixel's four sides, each shared with the pixel beyond it."""

    counts: Vector
    """Of those along x and along y, and then the sum of their widths."""
    places: Vector
    """The sum of their places."""


class Line(NamedTuple):
    distance: Scalar
    width: Scalar
    nearby: Scalar
    """How many lines are around this pixel."""
    company: Scalar
    """And around the nearest point of this line: 1 if it is alone, and a half at its end."""
    is_corner: Scalar


class Share(NamedTuple):
    """What a pixel takes of the two crossings on one axis."""

    amount: Scalar
    offsets: Scalar
    widths: Scalar
    on_edge: Scalar
    """More than 0 beside an edge, and much more on its nearer side."""
    is_crossed: Scalar
    """Each crossing goes to just one of its two pixels, so these make a closed line."""


@function
def share_along(
    width: Scalar, offset: Scalar, rank: Scalar, begins_nearer: Scalar, axis: Offset
) -> Share:
    """From the crossing ahead of each pixel."""
    behind = sample(rgba(vector(width, offset, rank), begins_nearer), -axis)
    its_width, its_offset, its_rank = behind.rgb.x, behind.rgb.y, behind.rgb.z
    first = (width > 0) * clamp(0.5 - offset) * (its_rank < rank * 1.01)
    second = (its_width > 0) * clamp(its_offset + 0.5) * (rank < its_rank * 1.01)
    offsets = first * (offset + 0.5) + second * (its_offset - 0.5)
    on_edge = (width > 0) * (begins_nearer + 0.03) + (its_width > 0) * (1.03 - behind.alpha)
    is_crossed = ((width > 0) & (offset < TIE_SHIFT)) | (
        (its_width > 0) & ~(its_offset < TIE_SHIFT)
    )
    widths = first * width + second * its_width
    return Share(first + second, offsets, widths, on_edge, is_crossed)


def seeds_of(along_x: Share, along_y: Share, pixel: Vector) -> Seeds:
    total = along_x.amount + along_y.amount
    places = vector(pixel.x * total + along_x.offsets, pixel.y * total + along_y.offsets)
    return Seeds(vector(along_x.amount, along_y.amount, along_x.widths + along_y.widths), places)


def line_count(counts: Vector, radius: Scalar) -> Scalar:
    """From blurred counts: 1 on a lone line, a half at its end, and more where lines crowd."""
    return _hypotenuse(counts) * (sqrt(_variance(radius)) * math.sqrt(math.tau))


def _hypotenuse(counts: Vector) -> Scalar:
    return sqrt(counts.x * counts.x + counts.y * counts.y)


def _variance(radius: Scalar) -> Scalar:
    """Of the blur, and of sharing a crossing between two pixels."""
    return radius * radius * (1 / 9) + 1 / 6


@function
def across_line(offset: Vector, counts: Vector) -> Scalar:
    """The part of an offset that is square to the line. Seeds are not evenly spaced along it."""
    # Squared, so that the one crossing at each step of a nearly level line does not turn it.
    share = counts.x / (counts.x + counts.y)
    facing = vector(share * share, (1 - share) * (1 - share))
    return (abs(offset.x) * facing.x + abs(offset.y) * facing.y) / _hypotenuse(facing)


@function
def distance_to_line(
    counts: Vector, pull: Vector, closing: Scalar, radius: Scalar, slack: Scalar
) -> Scalar:
    """`pull` leads to the middle of the seeds, and shrinks by `closing` over each pixel."""
    to_middle = across_line(pull, counts)
    # Between two close lines the middle moves with the pixel, and would make a band of them.
    to_middle = to_middle / maximum(clamp(closing * 1.3 + 0.1), 0.45) + clamp(closing * -1.5)
    # Past a line's end, seeds are too few for it to be near.
    fading = log2(maximum(line_count(counts, radius), 1e-30))
    return maximum(to_middle, sqrt(fading * (_variance(radius) * -2 * math.log(2))) - slack)


def reach_of(widest: Scalar) -> Scalar:
    return maximum(widest * 0.5 + 1.3, 2.2)


@function
def steadier(counts: Vector, pull: Vector, broad_pull: Vector) -> Vector:
    """The middle of a longer stretch where the two agree, as they do on a lone, straight line."""
    share = 1 - ramp(0.25, 0.55, across_line(broad_pull - pull, counts))
    return vector(mix(pull.x, broad_pull.x, share), mix(pull.y, broad_pull.y, share))


@function
def line_through(
    seed_counts: Vector,
    seed_places: Vector,
    pixel: Vector,
    reach: Scalar,
    crowd: Scalar,
    shift: Vector,
    slack: Scalar,
) -> Line:
    """A line is drawn from the seeds within `reach`. Those within `crowd` steady it.

    A `shift` of up to `slack` pixels moves it.
    """
    counts, places = blur(seed_counts, reach), blur(seed_places, reach)
    pull = _pull(counts.x + counts.y, places.x, places.y, pixel)
    closing = pull.x - sample(pull.x, vector(1, 0)) + pull.y - sample(pull.y, vector(0, 1))

    whole = rgba(vector(seed_counts.x, seed_counts.y, seed_places.x), seed_places.y)
    broad = blur(whole, crowd)
    broad_pull = _pull(broad.rgb.x + broad.rgb.y, broad.rgb.z, broad.alpha, pixel)
    is_bent = across_line(broad_pull - pull, counts) > 0.2
    pull = steadier(counts, pull, broad_pull)
    pull = vector(pull.x + shift.x, pull.y + shift.y)
    distance = distance_to_line(counts, pull, closing, reach, slack + 0.4)
    # The count falls away from a line's middle, which must not pass for its end.
    off_middle = minimum(distance, reach)
    lines = line_count(broad.rgb, crowd)
    on_middle = lines * (off_middle * off_middle * (0.6 / _variance(crowd)) + 1)
    return Line(
        distance, counts.z / (counts.x + counts.y), lines, on_middle, is_bent & (lines < 1.8)
    )


def _pull(total: Scalar, across: Scalar, upward: Scalar, pixel: Vector) -> Vector:
    return vector(across / total - pixel.x, upward / total - pixel.y)


@function
def smooth_cover(distance: Scalar, width: Scalar) -> Scalar:
    """The share of a pixel that a line covers. Its ink is the same wherever it falls."""
    # One thinner than a pixel is drawn paler, since a narrower one would move in steps.
    return clamp(maximum(width, 1) * 0.5 + (0.5 - distance)) * clamp(width)


@function
def exact_cover(distance: Scalar, width: Scalar) -> Scalar:
    """Whole pixels. A line that is too thin for that is left out."""
    return (distance < maximum(rounded(width), 1) * 0.5 + 0.005) & (width > 0.45)


@function
def distance_outside(blurred: Scalar, radius: Scalar) -> Scalar:
    """How far a pixel is from a shape, given its blurred mask. Near a tip, it seems further."""
    # The logistic curve is close to a blurred step, and has an inverse.
    odds = log2((1.001 - blurred) / maximum(blurred, 1e-20))
    return odds * (sqrt(_variance(radius)) * (math.log(2) / 1.75))
