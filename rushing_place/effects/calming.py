"""Settling a busy set to a solid behind the subject, which then reads even in two colours."""

from ..pixel import Scalar, lift, mix, ramp, sqrt, vector
from .frame import Frame
from .half_size import HalfSize

_REACH = 150  # pixels at 1080p


def calmed(
    frame: Frame, tone: Scalar, amount: Scalar, ink: Scalar, paper: Scalar, split: Scalar
) -> Scalar:
    """Toward the tone `ink`, or toward `paper` where the set is mostly lighter than `split`."""
    half, of_set, reach = HalfSize(frame), 1 - frame.subject, frame.pixels(lift(_REACH))
    wide = half.wide_blur(half.of(vector(1, tone, tone * tone) * of_set), reach, 2)
    mean = wide.y / wide.x
    # On an even set, a solid would look like a stain that follows the subject.
    is_busy = ramp(0.1, 0.18, sqrt(wide.z / wide.x - mean * mean))
    is_behind = ramp(0.01, 0.12, 1 - wide.x) * half.cleared(reach)
    solid = mix(ink, paper, ramp(-0.06, 0.06, mean - split))
    found = half.stretched(vector(solid, is_behind * is_busy * amount))
    # What is plainly the other solid, like a white sheet in the dark, stays.
    return mix(tone, found.x, found.y * of_set * (1 - ramp(0.7, 0.8, abs(tone - found.x))))
