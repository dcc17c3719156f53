"""Pictures in panels: files as icons, and icons as buttons."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import blf
import bpy
from bpy.types import UILayout

if TYPE_CHECKING:
    from bpy.utils.previews import ImagePreviewCollection

_ASSETS = Path(__file__).parents[2] / "assets"
# In pixels, at an interface scale of 1.
_NARROWEST_CELL = 80
_TABS_AND_MARGINS = 36
_BESIDE_CAPTION = 10

_icons: "ImagePreviewCollection | None" = None
_loaded_at: dict[Path, int] = {}


def icon_of(picture: Path) -> int:
    """It is read again when the file changes."""
    from bpy.utils import previews

    global _icons
    if _icons is None:
        _icons = previews.new()
    key, modified = str(picture), picture.stat().st_mtime_ns
    if _loaded_at.get(picture) != modified:
        if is_stale := key in _icons:
            del _icons[key]
        # Asking for its size reads it now. A pop-up is not redrawn for one that comes later.
        _ = _icons.load(key, key, "IMAGE", force_reload=is_stale).image_size[:]
        _loaded_at[picture] = modified
    return _icons[key].icon_id


def preview_icon(*names: str) -> int:
    """The shipped picture of the first of these materials, trees or elements that has one, or 0."""
    # The key of a user's preset is a path, which names no picture.
    pictures = (_ASSETS / "previews" / f"{name}.jpg" for name in names if name == Path(name).name)
    return next((icon_of(each) for each in pictures if each.is_file()), 0)


def grid_of(
    layout: UILayout, count: int, columns: int = 0, *, is_tight: bool = True
) -> Iterator[UILayout]:
    """This many cells of one width. With no `columns`, there are as many as the sidebar holds."""
    columns = columns or _columns_in_sidebar()
    rows = layout.column()
    for first in range(0, count, columns):
        row = rows.split(factor=0, align=is_tight)
        cells = [row.column(align=True) for _ in range(columns)]
        for spare in cells[count - first :]:
            spare.label()
        yield from cells[: count - first]


def caption_lines(name: str) -> list[str]:
    """A name under a picture in the sidebar's grid: on two lines, if one would be clipped."""
    blf.size(0, bpy.context.preferences.ui_styles[0].widget.points)
    room, words = _sidebar_width() / _columns_in_sidebar() - _BESIDE_CAPTION, name.split()
    if len(words) < 2 or blf.dimensions(0, name)[0] <= room:
        return [name]
    cuts = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(cuts, key=lambda lines: max(map(len, lines)))


def _sidebar_width() -> float:
    return bpy.context.region.width / bpy.context.preferences.system.ui_scale - _TABS_AND_MARGINS


def _columns_in_sidebar() -> int:
    return max(int(_sidebar_width() // _NARROWEST_CELL), 1)


def picture_button(cell: UILayout, icon: int, size: float, *, is_in_menu: bool = False) -> UILayout:
    """Draws a picture as high as `size` buttons, and gives the place for a blank button over it."""
    # A picture cannot be a button, so it is given no height, and what comes next covers it.
    picture, cover = cell.column(align=True), cell.column(align=True)
    picture.ui_units_y, cover.scale_y = 0.01, size
    # A menu keeps one button's height of the picture's place for a caption.
    picture.template_icon(icon, scale=size + is_in_menu)
    return cover


def release() -> None:
    global _icons
    if _icons is not None:
        bpy.utils.previews.remove(_icons)
        _icons = None
    _loaded_at.clear()
