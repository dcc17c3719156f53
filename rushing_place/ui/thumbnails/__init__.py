"""The interface of thumbnails."""

from ..common.panel import TabPanel


class ThumbnailsPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_thumbnails", "Thumbnails", 120
    subject, icon = "thumbnails", "IMGDISPLAY"
