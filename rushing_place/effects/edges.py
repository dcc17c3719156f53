"""Finding silhouettes and creases, one pixel wide, in depth and normals."""

from typing import NamedTuple

from ..pixel import Rgba, Scalar, Vector, dot, function, maximum, minimum, rgba, sample, vector
from .frame import Frame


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


def edges_along(surface: Rgba, step: Vector, least_jump: Scalar, least_chord: Scalar) -> Edges:
    """Edges met along one axis, in a picture of normals with inverse depth as its alpha.

    Inverse depth changes evenly across any plane, however steeply it is seen, so only a change
    in its slope counts.
    """
    after = sample(surface, step)
    crease = crease_between(surface.rgb, after.rgb, least_chord)
    slope = abs(after.alpha - surface.alpha)
    # The crease rides in the slope's sign, which saves a sample.
    before = sample((slope + 1e-20) * (crease * -2 + 1), -step)
    steepening = (slope - abs(before)) / maximum(surface.alpha, after.alpha)
    thin = crease | (steepening > least_jump)
    return Edges(thin, thin | (before < 0) | (steepening < -least_jump))


def surface_edges(frame: Frame, least_jump: Scalar, least_chord: Scalar) -> Edges:
    """`least_jump` is a share of the distance; `least_chord` is squared, between unit normals."""
    surface = rgba(frame.normal, 1 / frame.depth)
    across = edges_along(surface, vector(1, 0), least_jump, least_chord)
    upward = edges_along(surface, vector(0, 1), least_jump, least_chord)
    return Edges(across.thin | upward.thin, across.both | upward.both)


def tone_edges(tone: Scalar, least_step: Scalar) -> Edges:
    """Edges in a smooth picture alone: where its slope is steep, and steeper than beside it."""

    def along(x: int, y: int) -> Edges:
        rise = abs(sample(tone, vector(x, y)) - tone)
        before, after = sample(rise, vector(-x, -y)), sample(rise, vector(x, y))
        # The small margin settles ties, which are common in 8-bit pictures.
        peak = (rise > before + 1e-4) & (rise > after - 1e-4) & (rise > least_step)
        return Edges(peak, peak | sample(peak, vector(-x, -y)))

    across, upward = along(1, 0), along(0, 1)
    return Edges(across.thin | upward.thin, across.both | upward.both)
