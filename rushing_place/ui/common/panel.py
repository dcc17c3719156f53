"""The bases of the tab's panels and menus."""

import importlib
import sys

import bpy
from bpy.types import Context, UILayout


class _Drawn:
    """Drawn by `draw_<subject>` in its feature's `drawing` module, imported on first opening."""

    layout: UILayout
    subject: str
    drawing = "drawing"

    def draw(self, context: Context) -> None:
        feature = sys.modules[type(self).__module__].__package__
        drawing = importlib.import_module(f".{self.drawing}", feature)
        getattr(drawing, f"draw_{self.subject}")(self.layout, context)


class TabPanel(_Drawn, bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Rushing Place"
    bl_options = {"DEFAULT_CLOSED"}
    icon: str

    def draw_header(self, context: Context) -> None:
        self.layout.label(icon=self.icon)


class TabMenu(_Drawn, bpy.types.Menu):
    """A menu that one of the tab's panels opens."""
