"""Finding silhouettes and creases, one pixel wide, in depth and normals."""

from typing import NamedTuple

from ..pixel import Rgba, Scalar, dot, function, maximum, rgba, sample, vector
from .frame import Frame


class Edges(NamedTuple):
    thin: Scalar  # the pixel left of or below each edge
    both: Scalar  # the pixels on both of its sides


@function
def crease_between(here: Rgba, there: Rgba, least_chord: Scalar) -> Scalar:
    """Whether a sharp crease passes between two pixels.

    Anti-aliasing blends the two faces' normals, so every pixel near a crease lies on the chord
    between them. The chord's distance from the origin gives the whole angle, and its midpoint
    falls between just one pair of pixels.
    """
    step = there.rgb - here.rgb
    step_squared = dot(step, step)
    to_midpoint = -dot(here.rgb, step) / step_squared
    chord_squared = (1 - dot(here.rgb, here.rgb) + to_midpoint * to_midpoint * step_squared) * 4
    straddles = abs(to_midpoint - 0.5) < 0.5
    # Bumps and blur also shorten normals, but change them slowly.
    return straddles & (chord_squared > least_chord) & (step_squared * 12 > chord_squared)


@function
def edges_along(
    before: Rgba, here: Rgba, after: Rgba, least_jump: Scalar, least_chord: Scalar
) -> Edges:
    """Edges across a row of three pixels, each a normal and the inverse of its depth.

    Inverse depth changes evenly across any plane, however steeply it is seen, so only a change
    in its slope counts.
    """
    rise_before, rise_after = here.alpha - before.alpha, after.alpha - here.alpha
    nearest = maximum(before.alpha, here.alpha, after.alpha)
    jump = abs(rise_after - rise_before) > nearest * least_jump
    jump_after = jump & (abs(rise_after) > abs(rise_before) * 0.75)
    thin = jump_after | crease_between(here, after, least_chord)
    return Edges(thin, thin | jump | crease_between(before, here, least_chord))


def surface_edges(frame: Frame, least_jump: Scalar, least_chord: Scalar) -> Edges:
    """`least_jump` is a share of the distance; `least_chord` is squared, between unit normals."""
    surface = rgba(frame.normal, 1 / frame.depth)
    across, upward = (
        edges_along(
            sample(surface, vector(-x, -y)),
            surface,
            sample(surface, vector(x, y)),
            least_jump,
            least_chord,
        )
        for x, y in ((1, 0), (0, 1))
    )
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
