"""A frame of footage, as every reader gives it and every back end takes it."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from numpy.typing import NDArray

from ...errors import UserError
from ..options import LONGEST_SIDE

MOST_PIXELS = 150_000_000
USUAL_RATE = Fraction(24)

Pixels = NDArray[Any]
"""Rows from the top, of sRGB pixels with one channel, three, or four with straight alpha."""

Inputs = dict[str, Any]


@dataclass
class Frame:
    inputs: Inputs
    """By the names in `effects.frame.FRAME_INPUTS`."""
    rate: Fraction | None = None
    """Frames a second, if an image's header gives them."""
    ticks: tuple[int, int] | None = None
    """A video frame's start and length, in its clip's time base."""
    ingredients: dict[str, Pixels] = field(default_factory=dict)
    """The renderer's own passes, for working out inputs that the file does not hold."""
    is_deep: bool = False
    """Whether its file holds whole numbers of more than 8 bits."""

    @property
    def pixel_aspect(self) -> float:
        return self.inputs.get("pixel_aspect", 1.0)


class BadFrame(UserError):
    """A frame that cannot be used. The others still can."""


def check_size(name: object, width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise too_large(f"{name}, at {width}x{height},")


def hdr_refused(name: object) -> BadFrame:
    return BadFrame(f"{name} is an HDR image. Save it as sRGB, or as EXR.")


def too_large(name: object) -> BadFrame:
    return BadFrame(
        f"{name} is too large. The limit is {LONGEST_SIDE:,} pixels a side "
        f"and {MOST_PIXELS // 10**6} megapixels."
    )
