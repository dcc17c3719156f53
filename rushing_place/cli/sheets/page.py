"""Laying pictures out under the titles of their groups."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from ...effects.presets import by_group

_CELL_PIXELS = 640 * 360
_WIDEST = 3400
_GAP, _TITLE, _CAPTION = 24, 64, 52  # in pixels
_PAGE, _BEHIND, _TEXT = "#2b2b2b", "#808080", "#f0f0f0"


class Cell(NamedTuple):
    caption: str
    group: str
    picture: Image.Image

    @classmethod
    def of(cls, caption: str, group: str, picture: Image.Image) -> "Cell":
        """Made smaller if need be, and laid over grey where it is clear."""
        scale = min(math.sqrt(_CELL_PIXELS / (picture.width * picture.height)), 1)
        size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
        whole = Image.new("RGBA", picture.size, _BEHIND)
        whole.alpha_composite(picture.convert("RGBA"))
        return cls(caption, group, whole.convert("RGB").resize(size, Image.Resampling.LANCZOS))


def page_of(cells: Sequence[Cell]) -> Image.Image:
    """The pictures all have one size."""
    small, large = ImageFont.load_default(24), ImageFont.load_default(38)
    width, height = cells[0].picture.size
    width = max(width, *(math.ceil(small.getlength(cell.caption)) for cell in cells))
    across, down = width + _GAP, height + _CAPTION
    groups = by_group(cells)
    longest = max(map(len, groups.values()))
    columns = math.ceil(longest / math.ceil(longest / max(_WIDEST // across, 1)))
    depths = [_TITLE + math.ceil(len(held) / columns) * down for held in groups.values()]

    page = Image.new("RGB", (columns * across + _GAP, sum(depths) + _GAP), _PAGE)
    pen, top = ImageDraw.Draw(page), _GAP
    for (title, held), depth in zip(groups.items(), depths, strict=True):
        pen.text((_GAP, top + 6), title, _TEXT, large)
        for number, cell in enumerate(held):
            row, column = divmod(number, columns)
            x, y = _GAP + column * across, top + _TITLE + row * down
            page.paste(cell.picture, (x, y))
            pen.text((x, y + height + 6), cell.caption, _TEXT, small)
        top += depth
    return page
