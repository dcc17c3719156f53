"""The interface of lighting."""

from ..common.panel import TabMenu, TabPanel


class LightingPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_lighting", "Lighting", 40
    subject, icon = "lighting", "LIGHT_SUN"


class DayMenu(TabMenu):
    """Take the day's colours and settings from a preset"""

    bl_idname = "RUSHING_PLACE_MT_day"
    bl_label = "Days"
    subject = "day_menu"
