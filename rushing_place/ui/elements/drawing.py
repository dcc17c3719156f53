"""The Elements panel: a button for each element, and the values of those in the scene."""

from bpy.types import Context, Object, Scene, UILayout

from ...blender.bounces import LAYERS
from ..common.inputs import draw_inputs
from ..common.pictures import grid_of, picture_button, preview_icon
from .operators import ElementMenu, Section
from .sections import element_operators, sections_in


def draw_elements(layout: UILayout, context: Context) -> None:
    _draw_buttons(layout)
    for section in sections_in(context):
        _draw_section(layout, section)
        if section.key == "cards":
            _draw_layers(layout, context.scene)
        elif section.key == "material":
            draw_parts(layout, context.object)


def draw_parts(layout: UILayout, obj: Object) -> None:
    """What an element has beside its material, such as a water's shore."""
    for operator in element_operators():
        operator.draw_parts(layout, obj)


def _draw_buttons(layout: UILayout) -> None:
    menus = {menu.operator.bl_idname: menu for menu in ElementMenu.__subclasses__()}
    operators = sorted(element_operators(), key=lambda each: each.bl_idname in menus)
    cells = grid_of(layout, len(operators), 2, is_tight=False)
    for operator, cell in zip(operators, cells, strict=True):
        name = operator.bl_label.removeprefix("Add ")
        icon = preview_icon(operator.preview or name.lower().replace(" ", "-"))
        picture_button(cell, icon, 3.4).operator(operator.bl_idname, text="", emboss=False)
        row = cell.row(align=True)
        row.operator(operator.bl_idname, text=name)
        if menu := menus.get(operator.bl_idname):
            row.menu(menu.bl_idname, text="", icon="DOWNARROW_HLT")


def _draw_section(layout: UILayout, section: Section) -> None:
    header, body = layout.panel(f"rushing_place element {section.key}")
    header.label(text=section.title, translate=False)
    buttons = header.row(align=True)
    if section.can_be_saved and section.holder:
        buttons.operator(
            "rushing_place.save_element_preset", text="", icon="FILE_TICK", emboss=False
        ).element = section.key
    if section.remover:
        buttons.operator(f"rushing_place.{section.remover}", text="", icon="X", emboss=False)
    if body and section.holder:
        draw_inputs(body, section.holder)


def _draw_layers(layout: UILayout, scene: Scene) -> None:
    """Cards that were appended, or dragged in as an asset, leave this setting as it was."""
    if scene.render.engine == "CYCLES" and scene.cycles.transparent_max_bounces < LAYERS:
        box = layout.box()
        box.label(text=f"Cycles needs {LAYERS}", icon="ERROR")
        box.prop(scene.cycles, "transparent_max_bounces", text="Clear Bounces")
