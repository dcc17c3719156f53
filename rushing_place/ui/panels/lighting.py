"""The Lighting panel: the time of day, the rig, lamps and baked light."""

from itertools import groupby
from typing import Any

import bpy

from .tab import TabPanel


class LightingPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_lighting"
    bl_order = 40
    bl_label = "Lighting"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ..drawing.day import draw_day
        from ..drawing.lights import draw_lights

        draw_day(self.layout, context.scene)
        draw_lights(self.layout, context)


class DayMenu(bpy.types.Menu):
    """Take the day's colours and settings from a preset"""

    bl_idname = "RUSHING_PLACE_MT_day"
    bl_label = "Days"
    layout: Any

    def draw(self, context: Any) -> None:
        from ..shelves import DAYS

        layout = self.layout
        for _, days in groupby(DAYS.presets(), lambda day: day.is_own):
            for day in days:
                options = {"text": day.name, "translate": False}
                layout.operator("rushing_place.add_time_of_day", **options).preset = day.key
            layout.separator()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("rushing_place.save_day", text="Save…", icon="FILE_TICK")
        layout.operator("rushing_place.load_day", text="Load…", icon="FILEBROWSER")
        layout.operator(
            "rushing_place.apply_day_to_scenes", text="Apply to Scenes…", icon="SCENE_DATA"
        )
