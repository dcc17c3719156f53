"""Drawing lines of any width, true to a fraction of a pixel, through the places that edges cross.

Blurring those places gives each pixel the middle of the ones around it, which is the nearest point
of a line. Two lines that nearly touch become one, and not a blot.
"""

import math
from typing import NamedTuple

from ...pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    log2,
    maximum,
    minimum,
    sqrt,
    vector,
)


class Seeds(NamedTuple):
    """The crossings on a pixel's four sides, each shared with the pixel beyond it."""

    counts: Vector
    """Of those along x and along y, and then the sum of their widths."""
    places: Vector
    """The sum of their places."""


class Line(NamedTuple):
    distance: Scalar
    width: Scalar


class Share(NamedTuple):
    """What a pixel takes of the two crossings on one axis."""

    amount: Scalar
    offsets: Scalar
    widths: Scalar


@function
def share_of(ahead: Vector, behind: Vector) -> Share:
    """Each crossing is a width, an offset and a rank."""
    first = (ahead.x > 0) * clamp(0.5 - ahead.y) * (behind.z < ahead.z * 1.01)
    second = (behind.x > 0) * clamp(behind.y + 0.5) * (ahead.z < behind.z * 1.01)
    offsets = first * (ahead.y + 0.5) + second * (behind.y - 0.5)
    return Share(first + second, offsets, first * ahead.x + second * behind.x)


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
def nearest_line(
    counts: Vector, places: Vector, pixel: Vector, radius: Scalar, slack: Scalar
) -> Line:
    """From blurred seeds. A line may lie `slack` pixels from its seeds."""
    total = counts.x + counts.y
    right, up = abs(places.x / total - pixel.x), abs(places.y / total - pixel.y)
    # Only the part across the line counts, since seeds are not evenly spaced along it.
    to_middle = (right * counts.x + up * counts.y) / _hypotenuse(counts)
    # Past a line's end and between two lines, seeds are too few for a line to be near.
    fading = log2(maximum(line_count(counts, radius), 1e-30))
    to_seeds = sqrt(fading * (_variance(radius) * -2 * math.log(2))) - slack
    return Line(maximum(to_middle, to_seeds), counts.z / total)


def reach_of(widest: Scalar) -> Scalar:
    return widest * 0.5 + 1.4


def line_through(seeds: Seeds, pixel: Vector, radius: Scalar, slack: Scalar) -> Line:
    counts, places = (blur(each, radius) for each in seeds)
    return nearest_line(counts, places, pixel, radius, slack + 0.4)


@function
def smooth_cover(distance: Scalar, width: Scalar) -> Scalar:
    """The share of a pixel that a line covers. Its ink is the same wherever it falls."""
    return clamp(minimum(width * 0.5 + (0.5 - distance), width))


@function
def exact_cover(distance: Scalar, width: Scalar) -> Scalar:
    """Whole pixels. A line that is too thin for that is left out."""
    return (distance < maximum(width * 0.5, 0.52)) & (width > 0.45)


@function
def distance_outside(blurred: Scalar, radius: Scalar) -> Scalar:
    """How far a pixel is from a shape, given its blurred mask. Near a tip, it seems further."""
    # The logistic curve is close to a blurred step, and has an inverse.
    odds = log2((1.001 - blurred) / maximum(blurred, 1e-20))
    return odds * (sqrt(_variance(radius)) * (math.log(2) / 1.75))
