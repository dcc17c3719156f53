"""A fade to black in the user's own nodes, which passes know nothing of."""

from ..pixel import Scalar, Vector, clamp
from .half_size import HalfSize
from .passes.coverage import peak


def unfaded(half: HalfSize, small: Vector) -> Scalar:
    """1, unless a picture at half size is nearly black all around."""
    return clamp(half.wide_blur(peak(small), half.frame.height / 6, halvings=2) * 25)
