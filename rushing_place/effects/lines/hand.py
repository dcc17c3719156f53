"""The unsteadiness of a hand, fixed to the surface that it draws."""

from ...pixel import (
    Scalar,
    Vector,
    dot,
    function,
    lift,
    maximum,
    mix,
    sample,
    sqrt,
    vector,
)
from ..fractal import octave
from ..frame import Frame
from ..noise import SMOOTH_NOISE

_STROKE = 28
"""How far the hand goes before its course changes, in pixels at 1080p."""
# No wall or floor that is square to its object's axes is seen edge-on along these.
_OBLIQUE = vector(0.79, -0.58, 0.2), vector(0.22, 0.57, 0.79)


@function
def steady_noise(rest: Vector, size: Scalar) -> Vector:
    """Swells of about this size. Coming closer fades finer ones in and broader ones out."""
    per_swell, shrunk = octave(size)
    place = vector(dot(rest, _OBLIQUE[0]) * per_swell, dot(rest, _OBLIQUE[1]) * per_swell)
    return mix(SMOOTH_NOISE.at(place), SMOOTH_NOISE.at(place * 2), shrunk)


@function
def least_step(rest: Vector, ends_right: Scalar, ends_above: Scalar) -> Scalar:
    """To a neighbour on this side of the edge. At a silhouette, that is the step along it."""
    ways = vector(ends_right * -2 + 1, 0), vector(0, ends_above * -2 + 1)
    steps = [sample(rest, way) - rest for way in ways]
    # Dividing by zero gives zero, so a side beyond the border is never the least.
    return sqrt(1 / maximum(*(1 / dot(step, step) for step in steps)))


def tremor(frame: Frame, ends_right: Scalar, ends_above: Scalar) -> tuple[Scalar, Scalar]:
    """Two unrelated noises from -1 to 1, given whether an edge follows the pixel each way."""
    step = least_step(frame.rest, ends_right, ends_above)
    noise = steady_noise(frame.rest, step * frame.pixels(lift(_STROKE)))
    return noise.x, noise.y
