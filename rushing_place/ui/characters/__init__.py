"""The interface of characters in cel."""

from ..common.panel import TabPanel


class CharactersPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_characters", "Cel Characters", 55
    subject, icon = "characters", "USER"
