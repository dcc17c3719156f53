"""What a texture has drawn already: lashes, lettering and seams, which are inked as they are."""

from ...pixel import Scalar, blur, lift, maximum, minimum, rounded, sample, vector
from ..frame import Frame

_DIRECTIONS = (1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7)
_WIDEST = 4
"""In pixels at 1080p. Anything broader is an area, and has lines round it."""


def narrow_darkness(frame: Frame, tone: Scalar) -> Scalar:
    """How much darker a pixel is than both sides of it. Beside a plain edge that is 0."""
    reach = maximum(frame.pixels(lift(_WIDEST)), 2)
    tone = blur(tone, 1.2)
    steps = [rounded(vector(x, y) * reach) for x, y in _DIRECTIONS]
    sides = (minimum(sample(tone, step), sample(tone, -step)) for step in steps)
    return maximum(*sides, tone) - tone
