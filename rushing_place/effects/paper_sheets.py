"""Sheets of paper as repeating textures: the built-in one, and any made from a scan.

Red is the height of the tooth, green its light and shade, and blue the cloudiness of the pulp.
Each is mid grey on average.
"""

import numpy as np

from ..errors import UserError
from ..pixel import Texture
from .noise import filtered, standardised, swells
from .parameters import Texels

TEETH_ACROSS = 128
DEVIATION = 1 / 6
"""Of each channel."""

_SIZE = 384
_WIDEST_SCAN = 1920  # pixels from its middle that are used
_LARGEST, _SMALLEST = 640, 32  # texels across a sheet
_SEAM = 8  # a sheet's opposite sides overlap by one part in this many


def _sheet(height: Texels, shading: Texels, clouds: Texels) -> Texels:
    channels = np.dstack([standardised(each) for each in (height, shading, clouds)])
    return np.rint((channels * DEVIATION + 0.5).clip(0, 1) * 255) / 255


def _pressed() -> Texels:
    """Rounded hills with narrow valleys between them, as the felt leaves on cold-pressed paper."""
    hills = standardised(np.abs(swells(11, _SIZE, 12, 10)) ** 0.7) + swells(12, _SIZE, 10, 7)
    slope = np.roll(hills, (1, -1), (0, 1)) - np.roll(hills, (-1, 1), (0, 1))
    height = hills * 0.4 + swells(13, _SIZE, 3.5, 2.4)
    return _sheet(height, standardised(slope) + height * 0.2, swells(14, _SIZE, 40, 6))


def sheet_from(picture: Texels) -> Texels:
    """From an RGBA scan or photograph of blank paper. Its light places count as high."""
    if _is_sheet(picture[..., :3]):
        return picture[..., :3]
    side = min(*picture.shape[:2], _WIDEST_SCAN)
    if side < _SMALLEST:
        raise UserError(f"it is less than {_SMALLEST} pixels wide")
    factor = -(-side // _LARGEST)
    side -= side % factor
    low, left = ((length - side) // 2 for length in picture.shape[:2])
    middle = picture[low : low + side, left : left + side]
    grey = middle[..., :3].mean(axis=2) * middle[..., 3] + (1 - middle[..., 3])
    grey = grey.reshape(side // factor, factor, -1, factor).mean(axis=(1, 3), dtype=np.float64)
    grain = _repeating(_repeating(_evenly_lit(grey)).T).T
    if grain.std() < 1e-4:
        raise UserError("it is one flat colour, with no grain")
    clouds = filtered(grain, lambda frequency: np.exp(-((frequency * len(grain) / 40) ** 2)))
    return _sheet(grain - clouds, grain, clouds)


def _is_sheet(colour: Texels) -> bool:
    """As a saved preset holds. No picture of paper is both so grey and so rough."""
    if colour.shape[0] != colour.shape[1] or len(colour) > _LARGEST:
        return False
    channels = (colour.reshape(-1, 3).T - 0.5) / DEVIATION
    return all(abs(each.mean()) < 0.15 and 0.3 < each.std() < 1.02 for each in channels)


def _evenly_lit(grey: Texels) -> Texels:
    """Less its broadest changes, which are the lamp's and would show as the sheet repeats."""
    mirrored = np.pad(grey, (0, len(grey)), "symmetric")
    lamp = filtered(mirrored, lambda frequency: np.exp(-((frequency * len(grey) / 8) ** 2)))
    return grey - lamp[: len(grey), : len(grey)]


def _repeating(rows: Texels) -> Texels:
    """The last rows fade into the first. These weights keep the grain as strong in the seam."""
    overlap = len(rows) // _SEAM
    turn = np.linspace(0, np.pi / 2, overlap)[:, None]
    seam = rows[:overlap] * np.sin(turn) + rows[-overlap:] * np.cos(turn)
    return np.vstack([seam, rows[overlap:-overlap]])


PRESSED_PAPER = Texture("Pressed Paper", _pressed, (_SIZE, _SIZE), smooth=True)
