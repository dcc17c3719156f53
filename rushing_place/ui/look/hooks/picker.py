"""The preset picker: a menu whose value is the scene's look."""

from typing import Any

import bpy
from bpy.types import Context, Scene, WindowManager

from ....blender.names import RP_LOOK
from ....errors import cause_of

PROPERTY = "rushing_place_preset"

# Blender does not copy the items' strings, so they must outlive the call that lists them.
_items: list[tuple[str, str, str, int, int]] = []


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
    numbers = {item[1]: item[4] for item in _list_items() if item[0]}
    return numbers.get(look_name(bpy.context.scene), max(numbers.values()))


def _choose(_manager: WindowManager, number: int) -> None:
    from ...common.layout import show_message

    key = next(item[0] for item in _list_items() if item[0] and item[4] == number)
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
        description="The scene's look. Ctrl and the wheel step through them all",
        items=_list_items,  # type: ignore[arg-type]  # The stubs allow no icon by its number.
        get=_chosen,
        set=_choose,
        options=set(),
    )
    setattr(bpy.types.WindowManager, PROPERTY, menu)


def unregister() -> None:
    delattr(bpy.types.WindowManager, PROPERTY)
    _items.clear()
