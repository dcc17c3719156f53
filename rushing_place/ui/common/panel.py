"""The base of the tab's panels."""

import importlib

import bpy
from bpy.types import Context


class TabPanel(bpy.types.Panel):
    """Drawn by `draw_<subject>` in its feature's `drawing` module, imported on first opening."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Rushing Place"
    bl_options = {"DEFAULT_CLOSED"}
    subject: str
    icon: str
    drawing = "drawing"

    def draw_header(self, context: Context) -> None:
        self.layout.label(icon=self.icon)

    def draw(self, context: Context) -> None:
        feature = type(self).__module__.rpartition(".")[0]
        drawing = importlib.import_module(f"{feature}.{self.drawing}")
        getattr(drawing, f"draw_{self.subject}")(self.layout, context)
