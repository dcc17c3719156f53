"""The interface of trees."""

import bpy
from bpy.types import Context

from ..common.panel import TabPanel


class TreesPanel(TabPanel):
    bl_idname, bl_label, bl_order = "RUSHING_PLACE_PT_trees", "Trees", 70
    subject, icon = "trees", "OUTLINER_OB_CURVES"


class SpeciesMenu(bpy.types.Menu):
    action: str

    def draw(self, context: Context) -> None:
        from ..common.presets import draw_presets
        from .presets import TREES

        species = sorted(TREES.presets(), key=lambda each: each.name.casefold())
        draw_presets(self.layout, f"rushing_place.{self.action}", species)


class ScatterTreesMenu(SpeciesMenu):
    """Scatter trees of one species over the selected mesh"""

    bl_idname = "RUSHING_PLACE_MT_scatter_trees"
    bl_label = "Scatter on Ground"
    action = "scatter_trees"


class ChangeSpeciesMenu(SpeciesMenu):
    """Give the tree the values of a preset, and keep its curve"""

    bl_idname = "RUSHING_PLACE_MT_change_species"
    bl_label = "Change Species"
    action = "change_species"
