"""The Trees panel: adding and scattering trees, and the values of the active tree or grove."""

import textwrap
from typing import Any

import bpy

from .tab import TabPanel


class SpeciesMenu(bpy.types.Menu):
    layout: Any
    action: str

    def draw(self, context: Any) -> None:
        from ..shelves import TREES

        for tree in sorted(TREES.presets(), key=lambda each: each.name.casefold()):
            self.layout.operator(f"rushing_place.{self.action}", text=tree.name).preset = tree.key


class AddTreeMenu(SpeciesMenu):
    """Add a painted tree at the cursor, or grow trees along the selected curves"""

    bl_idname = "RUSHING_PLACE_MT_add_tree"
    bl_label = "Add Tree"
    action = "add_tree"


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


class TreesPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_trees"
    bl_order = 70
    bl_label = "Trees"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ...scene.trees.planting import modifier_of

        column = self.layout.column(align=True)
        column.menu(AddTreeMenu.bl_idname, icon="ADD")
        if any(modifier_of(each) for each in context.selected_objects):
            column.operator("rushing_place.scatter_trees", text="Scatter Selected on Ground")
        else:
            column.menu(ScatterTreesMenu.bl_idname, icon="STICKY_UVS_DISABLE")
        if tree := modifier_of(context.object):
            _draw_tree(self.layout, tree)
        elif grove := modifier_of(context.object, "grove"):
            _draw_grove(self.layout, grove)


def _draw_values(layout: Any, modifier: Any) -> None:
    from ..drawing.inputs import draw_inputs

    for warning in modifier.node_warnings:
        column = layout.box().column(align=True)
        for number, line in enumerate(textwrap.wrap(warning.message, 28)):
            column.label(text=line, icon="BLANK1" if number else "ERROR")
    draw_inputs(layout, modifier)


def _draw_tree(layout: Any, modifier: Any) -> None:
    row = layout.row(align=True)
    row.menu(ChangeSpeciesMenu.bl_idname)
    row.operator("rushing_place.save_tree_preset", text="", icon="FILE_TICK")
    _draw_values(layout, modifier)
    indented = layout.row()
    indented.separator(factor=0.5)
    header, body = indented.column().panel("rushing_place tree masks", default_closed=True)
    header.label(text="Brush Masks")
    if body:
        _draw_masks(body.column(align=True))
    layout.operator("rushing_place.make_tree_mesh", icon="MESH_DATA")


def _draw_masks(layout: Any) -> None:
    for part in ("leaf", "bark"):
        for slot in "AB":
            row = layout.row(align=True)
            for how, text, icon in (
                ("INVOKE_DEFAULT", f"Load {part.title()} {slot}", "FILEBROWSER"),
                ("EXEC_DEFAULT", "", "LOOP_BACK"),
            ):
                row.operator_context = how
                button = row.operator("rushing_place.load_tree_mask", text=text, icon=icon)
                button.part, button.slot = part, slot


def _draw_grove(layout: Any, modifier: Any) -> None:
    from ...scene.inputs import field_named

    _draw_values(layout, modifier)
    if variants := getattr(*field_named(modifier, "trees")):
        layout.prop(variants, "hide_viewport", text="Show Variants", invert_checkbox=True)
