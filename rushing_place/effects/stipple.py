"""Stipple: scattered pen dots of one size, as many as the tone needs."""

import math

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cross,
    dot,
    function,
    maximum,
    medium_blur,
    minimum,
    mix,
    ramp,
    rgba,
    rounded,
    sample,
    sqrt,
    switch,
    vector,
)
from .form import EXACT_EDGES_TIP, anchor_places, flat_chart
from .frame import Frame
from .marks import MarkEffect
from .parameters import Number, Toggle
from .quick_maths import near_log2
from .scatter import even_dot, strewn_dot

_SMALLEST_RADIUS = 0.8  # pixels: a smaller dot would twinkle as it moves
_MOST_CROWDED = 0.42  # the dots' area over the paper's. Beyond this they swell and run together
_PALEST = 0.004, 0.012  # between these shares of ink, dots run out
# Between these ratios of foreshortening, the even scatter gives way to the strewn one.
_STEEP = 2.3, 3.8
_DARKEST = 0.985  # a share of ink above this is solid
_EVENING_REACH, _WIDEST_EVENING = 11, 32  # in dots' radii, and in pixels
_FAR = 1000  # pixels


@function
def dot_load(ink: Scalar, strewn: Scalar, softness: Scalar) -> Scalar:
    """The dots' area over the paper's, which makes up for the ink that they lay on one another."""
    by_chance = near_log2(maximum(1 - ink, 1e-4)) * -math.log(2)
    # Fitted to the two scatters. A mixture of them overlaps more than either.
    overlap = mix(ink * 0.22, ink * 0.2 + 0.2, strewn) + strewn * (1 - strewn) * 1.5
    overlap += softness * 0.22
    return mix(ink, by_chance, overlap)


@function
def nearest_dot(
    place: Vector, across: Vector, upward: Vector, radius: Scalar, ink: Scalar, smooth: Scalar
) -> Vector:
    """The way to a dot in pixels, and how far from it the last of its ink lies."""
    # A ratio of foreshortening plus its inverse, which is cheaper than the ratio itself.
    slant = (dot(across, across) + dot(upward, upward)) / abs(cross(across, upward).z)
    start, end = (ratio + 1 / ratio for ratio in _STEEP)
    strewn = ramp(start, end, slant)
    load = dot_load(ink, strewn, smooth / radius)
    crowding = minimum(load, _MOST_CROWDED)
    # A soft edge adds a twelfth to the square of a dot's radius.
    reach = sqrt(radius * radius * maximum(load / crowding, 1) - smooth * (1 / 12)) + 0.5
    found = []
    for scatter, share in ((even_dot, crowding * (1 - strewn)), (strewn_dot, crowding * strewn)):
        each = scatter(place, across, upward, radius * sqrt(math.pi / maximum(share, _PALEST[0])))
        found.append(vector(each.x, each.y, reach * sqrt(each.z * ramp(*_PALEST, share))))
    even, loose = (depth_in_dot(each, vector(0, 0)) for each in found)
    return mix(found[0], found[1], loose > even)


@function
def depth_in_dot(found: Vector, step: Vector) -> Scalar:
    """How far a pixel is within the reach of the dot that was found a step away."""
    x, y = found.x + step.x, found.y + step.y
    return found.z - sqrt(x * x + y * y) - (found.z < 1e-3) * _FAR


class Stipple(MarkEffect):
    """Scattered pen dots of one size, which crowd together in the shadows."""

    dot_size = Number(3.4, range=(1, 64), unit="pixels", tip="The width of a dot at 1080p")
    exact_edges = Toggle(True, when={"anchor": ("surface",)}, tip=EXACT_EDGES_TIP)

    def coverage(self, frame: Frame) -> Scalar:
        ink, widest = 1 - self.lightness(frame), frame.pixels(self.dot_size) * 0.5
        radius = maximum(widest / self.fineness(frame), _SMALLEST_RADIUS)
        anchored = switch(self.anchor, *anchor_places(frame, frame.height))
        chart = flat_chart(frame, anchored, self.exact_edges)
        found = nearest_dot(*chart, radius, ink, self.smooth)
        # A slant squeezes the area nearest to a dot. Neighbours that lie in it fill the dot out.
        depth, far = depth_in_dot(found, vector(0, 0)), maximum(rounded(widest * 0.8), 1)
        for step in (vector(far, 0), vector(0, far), vector(-far, 0), vector(0, -far)):
            beside = sample(rgba(found, 0), step).rgb  # A vector would be copied for each read.
            depth = maximum(depth, depth_in_dot(beside, step * vector(frame.pixel_aspect, 1)))
        # Facets and edges bring stray dots, and chance brings clumps. Dots give or take a little.
        reach = minimum(widest * _EVENING_REACH, _WIDEST_EVENING)
        excess = medium_blur(self.inked(depth) - ink, reach, frame.size)
        # In deep shade little of their rims is left, so those must move further.
        depth -= excess * radius * (ramp(0.72, 1, ink) * 3 + 1.5)
        # No dot spills onto bare paper, so solids keep a clean edge.
        ends = (ink > _DARKEST) - (ink < _PALEST[0])
        return self.inked(depth + ends * (_FAR * 2))

    def inked(self, depth: Scalar) -> Scalar:
        return switch(self.smooth, depth > 0.5, clamp(depth))
