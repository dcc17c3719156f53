"""Depth, in forms that mean the same under any camera."""

from ..pixel import Scalar, clamp, function, maximum, minimum, mix
from .frame import FURTHEST_SURFACE, ORTHOGRAPHIC_VIEW, Frame

_FURTHEST = 1e5


@function
def even_nearness(depth: Scalar, camera_span: Scalar) -> Scalar:
    """A number that is greater for what is nearer, and changes evenly across any plane."""
    parallel = minimum(depth, _FURTHEST) * (-ORTHOGRAPHIC_VIEW / camera_span)
    return mix(1 / depth, parallel, camera_span > 0)


def nearness(frame: Frame) -> Scalar:
    return even_nearness(frame.depth, frame.camera_span)


def whole_gap(camera_span: Scalar, nearest: Scalar) -> Scalar:
    """A change of `nearness`, over this, is a share of the distance.

    An orthographic camera counts as standing where a normal lens would see as much.
    """
    return mix(nearest, 1, camera_span > 0)


def is_sky(frame: Frame) -> Scalar:
    return frame.depth > FURTHEST_SURFACE


def remoteness(frame: Frame) -> Scalar:
    """0 as far as the subject, a half at twice its distance, and 1 at the horizon."""
    return clamp(1 - frame.subject_depth / maximum(frame.depth, 1e-6)) * ~(frame.camera_span > 0)
