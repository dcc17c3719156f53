"""Settling a busy set to a solid behind the subject, which then reads even in two colours."""

from ..pixel import Scalar, Vector, lift, mix, ramp, vector
from .frame import Frame
from .half_size import HalfSize

_DETAIL, _REACH, _SURROUNDINGS = 30, 150, 400  # pixels at 1080p


def calmed(
    frame: Frame, tone: Scalar, amount: Scalar, ink: Scalar, paper: Scalar, split: Scalar
) -> Scalar:
    """Toward the tone `ink`. Behind a dark subject, or a set lighter than `split`, to `paper`."""
    half, of_set, reach = HalfSize(frame), 1 - frame.subject, frame.pixels(lift(_REACH))
    small = half.of(vector(of_set, tone * of_set, tone))
    is_busy, is_dark = _surroundings(half, small)
    near = half.wide_blur(small, reach, 2)
    is_behind = ramp(0.01, 0.12, 1 - near.x) * half.cleared_above_ground(reach)
    solid = mix(ink, paper, ramp(-0.06, 0.06, near.y / near.x - split) | is_dark)
    found = half.stretched(vector(solid, is_behind * is_busy * amount, is_dark))
    # What is plainly the other solid, like a white sheet in the dark, stays.
    stays = ramp(0.7, 0.8, abs(tone - found.x)) * (1 - found.z)
    return mix(tone, found.x, found.y * of_set * (1 - stays))


def _surroundings(half: HalfSize, small: Vector) -> tuple[Scalar, Scalar]:
    """Whether the set is full of detail, and whether the subject is mostly solid ink.

    On an even set, or at one edge such as the horizon, a solid would look like a stain.
    """
    of_set, set_tones, tone = small.x, small.y, small.z
    soft = half.wide_blur(small, half.frame.pixels(lift(_DETAIL)))
    detail = abs(set_tones - of_set * (soft.y / soft.x))
    sums = vector(of_set, detail, tone - set_tones)
    wide = half.wide_blur(sums, half.frame.pixels(lift(_SURROUNDINGS)), 3)
    return ramp(0.052, 0.075, wide.y / wide.x), 1 - ramp(0.18, 0.26, wide.z / (1 - wide.x))
