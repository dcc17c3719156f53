"""Our part of the viewport's Add menu: every operator that has an `add_icon`."""

from typing import Any

import bpy
from bpy.types import Context, Menu

_BLENDERS_MENU: Any = bpy.types.VIEW3D_MT_add  # The stubs omit `self` from its draw functions.


class AddMenu(bpy.types.Menu):
    """Add one of Rushing Place's objects"""

    bl_idname = "RUSHING_PLACE_MT_add"
    bl_label = "Rushing Place"

    def draw(self, context: Context) -> None:
        from . import OPERATORS

        self.layout.operator_context = "INVOKE_REGION_WIN"
        for operator in sorted(OPERATORS, key=lambda each: each.bl_label):
            if icon := getattr(operator, "add_icon", ""):
                text = operator.bl_label.removeprefix("Add ")
                self.layout.operator(operator.bl_idname, text=text, icon=icon)


def _draw_entry(menu: Menu, context: Context) -> None:
    menu.layout.menu(AddMenu.bl_idname, icon="BRUSH_DATA")


def register() -> None:
    bpy.utils.register_class(AddMenu)
    _BLENDERS_MENU.append(_draw_entry)


def unregister() -> None:
    _BLENDERS_MENU.remove(_draw_entry)
    bpy.utils.unregister_class(AddMenu)
