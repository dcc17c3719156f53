"""Finding silhouettes and creases, one pixel wide, in depth and normals or in tone."""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    blur,
    cos,
    dot,
    function,
    maximum,
    minimum,
    rgba,
    sample,
    switch,
    vector,
)
from .colour import tone_of
from .frame import Frame

SOURCES = {
    "geometry": "Silhouettes and creases, from depth and normals",
    "tone": "Sharp changes of tone, for pictures that have no depth or normals",
}
_ON_HULL = 1e7  # an inverse depth that no surface has, which spares a sample


class Edges(NamedTuple):
    thin: Scalar  # the pixel left of or below each edge
    both: Scalar  # the pixels on both of its sides


@function
def crease_between(here: Vector, there: Vector, least_chord: Scalar) -> Scalar:
    """Whether a sharp crease passes between two pixels, given their normals.

    Anti-aliasing blends the two faces' normals, so every pixel near a crease lies on the chord
    between them. The chord's distance from the origin gives the whole angle, and its midpoint
    falls between just one pair of pixels.
    """
    first, shared, second = dot(here, here), dot(here, there), dot(there, there)
    step_squared = shared * -2 + (first + second)
    straddles = shared < minimum(first, second)
    sharp = first * second - shared * shared < step_squared * (1 - least_chord / 4)
    # Bumps and blur also shorten normals, but change them slowly.
    return straddles & sharp & (step_squared > least_chord / 6)


def _edges_along(frame: Frame, step: Vector, least_jump: Scalar, least_chord: Scalar) -> Edges:
    """Edges met along one axis. `least_chord` is squared, between unit normals.

    Inverse depth changes evenly across any plane, however steeply it is seen, so only a change
    in its slope counts. A mesh outline is a line already, so there is no edge on it or beside it.
    """
    surface = rgba(frame.normal, (frame.hull > 0.02) * _ON_HULL + 1 / frame.depth)
    after = sample(surface, step)
    crease = crease_between(surface.rgb, after.rgb, least_chord)
    slope = abs(after.alpha - surface.alpha)
    # The crease rides in the slope's sign, which saves a sample.
    before = sample((slope + 1e-20) * (crease * -2 + 1), -step)
    nearest = maximum(surface.alpha, after.alpha)
    steepening = (slope - abs(before)) / nearest
    is_bare = maximum(nearest, abs(before)) < _ON_HULL / 2
    thin = crease | (steepening > least_jump)
    # The last pixel has no neighbour, so its slope means nothing.
    levelling = (steepening < -least_jump) & (dot(frame.pixel, step) < dot(frame.size, step) - 1.5)
    return Edges(thin & is_bare, (thin | (before < 0) | levelling) & is_bare)


def _tone_edges_along(frame: Frame, step: Vector, least_step: Scalar) -> Edges:
    """Where the blurred tone's slope is steep, and steeper than beside it."""
    radius = maximum(frame.height / 270, 3)
    tone = blur(tone_of(frame.source.rgb), radius)
    rise = abs(sample(tone, step) - tone)
    # Blurring spreads a step over the kernel, whose middle weight is about 1.2 / radius.
    steep = rise > least_step * 1.2 / radius
    # The small margin settles ties, which are common in 8-bit pictures.
    peak = steep & (rise > sample(rise, -step) + 1e-4) & (rise > sample(rise, step) - 1e-4)
    return Edges(peak, peak | sample(peak, -step))


def find_edges(
    frame: Frame, find_in: Scalar, depth_step: Scalar, crease_angle: Scalar, tone_step: Scalar
) -> Edges:
    """`find_in` is a choice of `SOURCES`, and `depth_step` a share of the distance."""
    axes = vector(1, 0), vector(0, 1)
    least_chord = 2 - cos(crease_angle) * 2
    in_geometry = (_edges_along(frame, axis, depth_step, least_chord) for axis in axes)
    in_tone = (_tone_edges_along(frame, axis, tone_step) for axis in axes)
    # A choice drives one switch only, so the two masks pass through it as their sum.
    sums = ((x.thin | y.thin) + (x.both | y.both) for x, y in (in_geometry, in_tone))
    found = switch(find_in, *sums)
    return Edges(found > 1.5, found > 0.5)
