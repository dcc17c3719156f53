"""A fade to black in the user's own nodes, which passes know nothing of."""

from ..pixel import Scalar, Vector, clamp, wide_blur
from .frame import Frame
from .passes.coverage import peak


def unfaded(frame: Frame, picture: Vector) -> Scalar:
    """1, unless the picture is nearly black all around."""
    return clamp(wide_blur(peak(picture), frame.height / 6, frame.size) * 25)
