"""Depth, in forms that mean the same under any camera."""

from typing import NamedTuple

from ..pixel import Scalar, clamp, function, length, maximum, minimum, mix
from .frame import FURTHEST_SURFACE, ORTHOGRAPHIC_VIEW, Frame

_FURTHEST = 1e5
_NARROWEST_VIEW = 0.2  # about a 100 mm lens


class Lens(NamedTuple):
    is_orthographic: Scalar
    standing: Scalar
    """The share of its distance at which the camera counts as standing."""


def lens_of(frame: Frame) -> Lens:
    return Lens(frame.camera_span > 0, minimum(length(frame.camera_up) * (1 / _NARROWEST_VIEW), 1))


@function
def even_nearness(depth: Scalar, camera_span: Scalar) -> Scalar:
    """A number that is greater for what is nearer, and changes evenly across any plane."""
    parallel = minimum(depth, _FURTHEST) * (-ORTHOGRAPHIC_VIEW / camera_span)
    return mix(1 / depth, parallel, camera_span > 0)


def nearness(frame: Frame) -> Scalar:
    return even_nearness(frame.depth, frame.camera_span)


def whole_gap(lens: Lens, nearest: Scalar) -> Scalar:
    """A change of `nearness`, over this, is a share of the distance.

    An orthographic camera or a very long lens counts as standing nearer, and seeing as much.
    """
    return mix(nearest * lens.standing, 1, lens.is_orthographic)


def is_sky(frame: Frame) -> Scalar:
    return frame.depth > FURTHEST_SURFACE


def remoteness(frame: Frame) -> Scalar:
    """0 as far as the subject, a half at twice its distance, and 1 at the horizon."""
    return clamp(1 - frame.subject_depth / maximum(frame.depth, 1e-6)) * ~(frame.camera_span > 0)


def set_remoteness(frame: Frame) -> Scalar:
    """The same, but 0 on the subject, which must not fade if it walks off or the camera cuts."""
    return remoteness(frame) * (1 - frame.subject)
