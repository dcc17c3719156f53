"""The unsteadiness of a hand, fixed to the surface that it draws."""

from ...pixel import (
    Scalar,
    Vector,
    dot,
    exp2,
    floor,
    fract,
    function,
    lift,
    log2,
    maximum,
    mix,
    sample,
    sqrt,
    vector,
)
from ..frame import Frame
from ..noise import SMOOTH_NOISE
from .edges import AXES

_STROKE = 28
"""How far the hand goes before its course changes, in pixels at 1080p."""
# No wall or floor that is square to its object's axes is seen edge-on along these.
_OBLIQUE = vector(0.79, -0.58, 0.2), vector(0.22, 0.57, 0.79)


@function
def steady_noise(rest: Vector, size: Scalar) -> Vector:
    """Swells of about this size. Coming closer fades finer ones in and broader ones out."""
    level = -log2(maximum(size, 1e-12))
    place = vector(dot(rest, _OBLIQUE[0]), dot(rest, _OBLIQUE[1])) * exp2(floor(level))
    return mix(SMOOTH_NOISE.at(place), SMOOTH_NOISE.at(place * 2), fract(level))


@function
def least_step(rest: Vector) -> Scalar:
    """To a neighbouring pixel. At a silhouette, that is the step along it."""
    steps = [sample(rest, axis * side) - rest for axis in AXES for side in (1, -1)]
    # Dividing by zero gives zero, so a side beyond the border is never the least.
    return sqrt(1 / maximum(*(1 / dot(step, step) for step in steps)))


def tremor(frame: Frame) -> tuple[Scalar, Scalar]:
    """Two unrelated noises from -1 to 1."""
    noise = steady_noise(frame.rest, least_step(frame.rest) * frame.pixels(lift(_STROKE)))
    return noise.x, noise.y
