"""The points of an F-curve's Envelope modifier."""

from collections.abc import Sequence
from typing import NamedTuple

from bpy.types import FModifier


class EnvelopePoint(NamedTuple):
    frame: float
    low: float
    high: float


def envelope_points(envelope: FModifier) -> list[EnvelopePoint]:
    return [EnvelopePoint(each.frame, each.min, each.max) for each in envelope.control_points]


def set_envelope_points(envelope: FModifier, wanted: Sequence[EnvelopePoint]) -> None:
    """In order of frame."""
    points = envelope.control_points
    while points:
        points.remove(points[-1])
    for each in wanted:
        points.add(each.frame)
    # Never assign to one point. Blender then reads it as if it were the modifier, and can crash.
    points.foreach_set("min", [each.low for each in wanted])
    points.foreach_set("max", [each.high for each in wanted])
