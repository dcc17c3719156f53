"""The preset picker: a menu of thumbnails whose value is the scene's look."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import Context, Scene, WindowManager

from ....blender.names import RP_LOOK
from ....errors import cause_of

if TYPE_CHECKING:
    from bpy.utils.previews import ImagePreviewCollection

PROPERTY = "rushing_place_preset"

_thumbnails: "ImagePreviewCollection | None" = None
# Blender does not copy the items' strings, so they must outlive the call that lists them.
_items: list[tuple[str, str, str, int, int]] = []


def icon(picture: Path) -> int:
    from bpy.utils import previews

    global _thumbnails
    if _thumbnails is None:
        _thumbnails = previews.new()
    key = f"{picture} {picture.stat().st_mtime_ns}"
    if key not in _thumbnails:
        _thumbnails.load(key, str(picture), "IMAGE")
    return _thumbnails[key].icon_id


def look_name(scene: Scene) -> str:
    from ....scene.compositing.host_tree import find_look_tree, with_role

    finish = with_role(find_look_tree(scene), "finish")
    return finish.get(RP_LOOK, {}).get("name", "Look") if finish else ""


def _list_items(
    _manager: WindowManager | None = None, _context: Context | None = None
) -> list[tuple[str, str, str, int, int]]:
    from ..menus import picker_items

    listed = picker_items(bpy.context.scene)
    if listed != _items:
        _items[:] = listed
    return _items


def _chosen(_manager: WindowManager) -> int:
    names = [item[1] for item in _list_items()]
    current = look_name(bpy.context.scene)
    return names.index(current) if current in names else len(names) - 1


def _choose(_manager: WindowManager, number: int) -> None:
    from ...common.layout import show_message

    key = _list_items()[number][0]
    if key == "CURRENT":
        return
    operators: Any = bpy.ops  # The stubs know only Blender's own.
    try:
        # True asks for an undo step, which a window manager's property does not make.
        operators.rushing_place.apply_look("INVOKE_DEFAULT", True, preset=key)
    except RuntimeError as error:
        if bpy.app.background:
            raise
        show_message(cause_of(error), "ERROR")


def register() -> None:
    menu = bpy.props.EnumProperty(
        name="Preset",
        description="Choose the scene's look",
        items=_list_items,  # type: ignore[arg-type]  # The stubs allow no icon by its number.
        get=_chosen,
        set=_choose,
        options=set(),
    )
    setattr(bpy.types.WindowManager, PROPERTY, menu)


def unregister() -> None:
    global _thumbnails
    delattr(bpy.types.WindowManager, PROPERTY)
    if _thumbnails is not None:
        bpy.utils.previews.remove(_thumbnails)
        _thumbnails = None
    _items.clear()
