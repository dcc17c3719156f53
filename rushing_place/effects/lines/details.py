"""What a texture has drawn already: lashes, lettering and seams, which are inked as they are."""

from ...pixel import Scalar, Vector, function, lift, maximum, minimum, rounded, sample, sqrt, vector
from ..frame import Frame
from .edges import AXES

_WIDEST = 4.5
"""In pixels at 1080p. Anything broader is an area, and has lines round it."""


@function
def perceived(colour: Vector) -> Vector:
    """Linear colour, bent so that equal steps look alike."""
    return vector(sqrt(colour.x), sqrt(colour.y), sqrt(colour.z))


def narrow_darkness(frame: Frame, tone: Scalar) -> Scalar:
    """How much darker a pixel is than both sides of it. Beside a plain edge that is 0."""
    reach = maximum(rounded(frame.pixels(lift(_WIDEST))), 2)
    sides = (minimum(sample(tone, axis * reach), sample(tone, axis * -reach)) for axis in AXES)
    return maximum(*sides, tone) - tone
