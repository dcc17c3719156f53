"""The way that a picture's edges run, and smoothing along it."""

from ..pixel import (
    AXES,
    Vector,
    blur,
    dot,
    function,
    halved,
    length,
    ramp,
    sample,
    sqrt,
    unhalved,
    vector,
)

_FLOW_RADIUS = 2
_TAP = 1.35
"""A bilinear read this far along an edge takes in the next two pixels."""


@function
def edge_direction(tensor: Vector) -> Vector:
    """The unit direction of least change, from the structure tensor's xx, yy and xy."""
    # Where there is no edge at all, the small bias settles on one direction.
    difference, shear = tensor.y - tensor.x + 2e-6, tensor.z * -2 + 2e-6
    double_cosine = difference / sqrt(difference * difference + shear * shear)
    return vector(
        sqrt(0.5 + double_cosine * 0.5), sqrt(0.5 - double_cosine * 0.5) * ((shear > 0) * 2 - 1)
    )


@function
def along_edges(colour: Vector, size: Vector) -> Vector:
    """A step of a pixel or so along the nearest edge, and none where that is not straight."""
    small = halved(colour, size)
    across, upward = (sample(small, axis) - sample(small, -axis) for axis in AXES)
    tensor = vector(dot(across, across), dot(upward, upward), dot(across, upward))
    tensor = unhalved(blur(tensor, _FLOW_RADIUS), size)
    # At a corner or in small lettering, edges run every way.
    straightness = length(vector(tensor.x - tensor.y, tensor.z * 2)) / (tensor.x + tensor.y)
    return edge_direction(tensor) * (ramp(-0.1, 0.85, straightness) * _TAP)


@function
def polished(colour: Vector, size: Vector) -> Vector:
    """Averaged along its edges, which takes out the grain of few samples and leaves them sharp."""
    step = along_edges(colour, size)
    beside = sample(colour, step, smooth=True) + sample(colour, -step, smooth=True)
    return colour * 0.3 + beside * 0.35
