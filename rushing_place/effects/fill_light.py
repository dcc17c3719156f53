"""Lightening the subject's shade, so that a face does not sink into ink."""

from ..pixel import Scalar, lift, medium_blur, ramp, vector
from .frame import Frame

_FEATURE = 20
"""What is darker than its surroundings within this many pixels at 1080p, like an eye, is kept."""


def filled(frame: Frame, tone: Scalar) -> Scalar:
    """How much the tone changes. Features deepen instead, and black stays black."""
    sums = vector(tone * frame.subject, frame.subject)
    near = medium_blur(sums, frame.pixels(lift(_FEATURE)), frame.size)
    around = near.x / near.y
    is_feature = ramp(0.22, 0.36, 1 - tone / around)
    lightened = ramp(0.02, 0.16, tone) * (1 - ramp(0.2, 0.7, tone)) * 0.5
    # On a pale face, the dots of a soft shadow would hide the mouth.
    lightened += ramp(0.44, 0.56, around) * 0.22
    deepened = tone * ramp(0.45, 0.65, around) * -0.7
    return frame.subject * (lightened * (1 - is_feature) + deepened * is_feature)
