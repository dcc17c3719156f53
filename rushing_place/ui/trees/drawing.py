"""The Trees panel: adding and scattering trees, and the values of the active tree or grove."""

import textwrap

from bpy.types import Context, Modifier, UILayout

from ...blender.inputs import field_named
from ...scene.trees.planting import modifier_of
from ..common.inputs import draw_inputs
from ..common.layout import inner_panel
from ..common.presets import draw_preset_pictures
from . import ChangeSpeciesMenu, ScatterTreesMenu
from .presets import TREES


def draw_trees(layout: UILayout, context: Context) -> None:
    species = sorted(TREES.presets(), key=lambda each: each.name.casefold())
    draw_preset_pictures(layout, "rushing_place.add_tree", species)
    column = layout.column(align=True)
    if any(modifier_of(each) for each in context.selected_objects):
        column.operator("rushing_place.scatter_trees", text="Scatter Selected on Ground")
    else:
        column.menu(ScatterTreesMenu.bl_idname, icon="STICKY_UVS_DISABLE")
    if tree := modifier_of(context.object):
        _draw_tree(layout, tree)
    elif grove := modifier_of(context.object, "grove"):
        _draw_grove(layout, grove)


def _draw_values(layout: UILayout, modifier: Modifier) -> None:
    for warning in modifier.node_warnings:
        column = layout.box().column(align=True)
        for number, line in enumerate(textwrap.wrap(warning.message, 28)):
            column.label(text=line, icon="BLANK1" if number else "ERROR")
    draw_inputs(layout, modifier)


def _draw_tree(layout: UILayout, modifier: Modifier) -> None:
    row = layout.row(align=True)
    row.menu(ChangeSpeciesMenu.bl_idname)
    row.operator("rushing_place.save_tree_preset", text="", icon="FILE_TICK")
    _draw_values(layout, modifier)
    header, body = inner_panel(layout, "tree masks")
    header.label(text="Brush Masks")
    if body:
        _draw_masks(body.column(align=True))
    layout.operator("rushing_place.make_tree_mesh", icon="MESH_DATA")


def _draw_masks(layout: UILayout) -> None:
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


def _draw_grove(layout: UILayout, modifier: Modifier) -> None:
    _draw_values(layout, modifier)
    if variants := getattr(*field_named(modifier, "trees")):
        layout.prop(variants, "hide_viewport", text="Show Variants", invert_checkbox=True)
