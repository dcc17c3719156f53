"""A Kuwahara filter turned along edges, whose cost hardly grows with its radii.

Means and variances of regions come from one blur. Each pixel looks at a few of them, on an ellipse
along the local edge, and leans toward the calmest. A blur that wide erases thin lines, so the line
through the pixel itself is one more candidate.
"""

import math
from functools import reduce

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    dot,
    function,
    halved,
    maximum,
    mix,
    rgba,
    sample,
    smoothstep,
    unhalved,
    vector,
)
from .colour import tone_of

_REGIONS = [math.radians(degrees) for degrees in (0, 55, 125, 180, 235, 305)]
_LINE_STEPS = (-1, -0.45, 0.45, 1)


@function
def calmness(moments: Rgba) -> Scalar:
    """How much a region counts, from its mean colour and mean square."""
    variance = maximum(moments.alpha - dot(moments.rgb, moments.rgb), 0)
    # The floor keeps rounding and faint noise from choosing among regions that are all flat.
    inverse = 0.01 / (variance + 2e-4)
    squared = inverse * inverse
    return squared * squared


def structure(colour: Vector, size: Vector, radius: Scalar) -> Vector:
    """The xx, yy and xy of Sobel gradients, averaged over a radius."""
    small = halved(colour, size)
    # Sobel's nine taps are four bilinear ones.
    a, b, c, d = (
        sample(small, vector(x, y), smooth=True) for y in (-0.5, 0.5) for x in (-0.5, 0.5)
    )
    across, upward = (b - c) + (d - a), (d - a) - (b - c)
    tensor = vector(dot(across, across), dot(upward, upward), dot(across, upward))
    return unhalved(blur(tensor, radius * 0.5), size)


def calmest(
    colour: Vector, size: Vector, direction: Vector, along: Scalar, across: Scalar
) -> Vector:
    moments = blur(halved(rgba(colour, dot(colour, colour)), size), across * 0.36)
    weight = calmness(moments)
    weighted = unhalved(rgba(moments.rgb * weight, weight), size)
    normal = vector(-direction.y, direction.x)
    regions = [
        sample(
            weighted,
            normal * (across * 0.6 * math.cos(angle)) + direction * (along * 0.7 * math.sin(angle)),
        )
        for angle in _REGIONS
    ]
    total = reduce(Scalar.__add__, (region.alpha for region in regions))
    patch = reduce(Vector.__add__, (region.rgb for region in regions)) / total

    taps = [
        colour,
        *(sample(colour, direction * (along * 0.5 * step), smooth=True) for step in _LINE_STEPS),
    ]
    line = reduce(Vector.__add__, taps) * (1 / len(taps))
    variance = reduce(Scalar.__add__, (dot(tap, tap) for tap in taps)) * (1 / len(taps)) - dot(
        line, line
    )
    # A line is kept when it stands out from the patch by more than it varies along itself.
    standing_out = dot(line - patch, line - patch) / (maximum(variance, 0) * 3 + 0.012)
    return mix(patch, line, smoothstep(0.5, 1.6, standing_out))


def brightest(colour: Vector, direction: Vector, along: Scalar, across: Scalar) -> Vector:
    """The brightest pixel in the turned window. Steps that triple reach every part of it."""
    normal = vector(-direction.y, direction.x)
    steps = [normal * (across * share / 4) for share in (1, 3)]
    steps += [direction * (along * share / 13) for share in (1, 3, 9)]
    for step in steps:
        candidates = sample(colour, step), sample(colour, -step)
        for candidate in candidates:
            gain = tone_of(candidate - colour)
            colour = mix(colour, candidate, smoothstep(0, 0.02, gain))
    return colour
