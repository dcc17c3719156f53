"""Pale haze is paper. Dark haze is in no pass, so its tone comes from the picture."""

from ..pixel import Scalar, clamp, lift, ramp, unless_absent, vector
from .colour import tone_of
from .distance import is_sky
from .frame import Frame
from .half_size import HalfSize

_PALEST = 0.45


def smoke(frame: Frame) -> Scalar:
    """The share of ink that it takes."""
    half, tone = HalfSize(frame), tone_of(frame.source.rgb)
    sky = half.mean(vector(half.of(tone * (1 - frame.haze)), 1) * half.sky)
    # The least fog is all that a black backdrop shows. Smoke has a lighter sky beside it.
    is_backdrop = half.filled_whole(1 - ramp(0.03, 0.07, sky.x / sky.y)) * is_sky(frame)
    ink = clamp(1 - tone * (1 / _PALEST)) * frame.haze * (1 - is_backdrop) * 0.7
    return unless_absent(frame.haze, ink, otherwise=lift(0))
