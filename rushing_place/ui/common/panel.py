"""The bases of the tabs' panels and menus."""

import importlib
import sys

import bpy
from bpy.types import Context, UILayout

LOOK_TAB, SCENE_TAB = "Rushing Place", "RP Scene"


def redraw_sidebars() -> None:
    """And not the viewports beside them, which may be slow."""
    for window in bpy.context.window_manager.windows:
        for area in [each for each in window.screen.areas if each.type == "VIEW_3D"]:
            for region in [each for each in area.regions if each.type == "UI"]:
                region.tag_redraw()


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
    """It is among the tools that build a scene, unless it names the look's tab."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = SCENE_TAB
    bl_options = {"DEFAULT_CLOSED"}
    icon: str

    def draw_header(self, context: Context) -> None:
        self.layout.label(icon=self.icon)


class Popover(_Drawn, bpy.types.Panel):
    """A panel that one of the tabs' buttons opens, and that is in no tab itself."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"


class TabMenu(_Drawn, bpy.types.Menu):
    """A menu that one of the tab's panels opens."""
