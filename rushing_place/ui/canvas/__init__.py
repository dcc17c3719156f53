"""The interface of the canvas."""

from ..common.panel import TabPanel


class CanvasPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_canvas", "Canvas", 80
    subject, icon = "canvas", "BRUSH_DATA"
