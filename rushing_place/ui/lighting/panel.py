"""The Lighting panel, and the menus there."""

from itertools import groupby

import bpy
from bpy.types import Context

from ..common.panel import TabPanel


class LightingPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_lighting", "Lighting", 40
    subject, icon = "lighting", "LIGHT_SUN"


class DayMenu(bpy.types.Menu):
    """Take the day's colours and settings from a preset"""

    bl_idname = "RUSHING_PLACE_MT_day"
    bl_label = "Days"

    def draw(self, context: Context) -> None:
        from ..common.presets import draw_presets
        from .presets import DAYS

        layout = self.layout
        for _, days in groupby(DAYS.presets(), lambda day: day.is_own):
            draw_presets(layout, "rushing_place.add_time_of_day", days)
            layout.separator()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("rushing_place.save_day", text="Save as Preset...", icon="FILE_TICK")
        layout.operator("rushing_place.load_day", text="Load Preset...", icon="FILEBROWSER")
        layout.operator(
            "rushing_place.apply_day_to_scenes", text="Apply to Scenes...", icon="SCENE_DATA"
        )
