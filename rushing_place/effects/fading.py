"""A fade to black in the user's own nodes, which passes know nothing of."""

from ..pixel import Scalar, Vector, clamp, maximum, vector
from .half_size import HalfSize
from .passes.coverage import peak


def unfaded(half: HalfSize, small: Vector, sky: Scalar | float = 0) -> Scalar:
    """1, unless a picture at half size is nearly black all around.

    Given the `sky`, a thing that is lit against a black or a transparent one is not faded.
    """
    bright, solid = peak(small), 1 - sky
    around = half.wide_blur(vector(bright, bright * solid, solid), half.frame.height / 6, 2)
    return clamp(maximum(around.x, around.y / (around.z + 1e-4)) * 25)
