"""The interface of materials."""

from ..common.panel import TabPanel


class MaterialsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_materials", "Materials", 50
    subject, icon = "materials", "MATERIAL"
