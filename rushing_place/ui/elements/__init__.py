"""The interface of elements."""

from ..common.panel import TabPanel


class ElementsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_elements", "Elements", 90
    subject, icon = "elements", "MOD_OCEAN"
