"""The interface of people."""

from ..common.panel import TabPanel


class PeoplePanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_people", "People", 95
    subject, icon = "people", "COMMUNITY"
