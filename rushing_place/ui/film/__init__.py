"""The interface of rendering a film."""

from ..common.panel import LOOK_TAB, TabPanel


class FilmPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_film", "Film", 110
    subject, icon = "film", "RENDER_ANIMATION"
    bl_category = LOOK_TAB
