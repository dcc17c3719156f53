"""The Elements panel: a button for each element, and the values of those that are in play."""

from typing import Any

from bpy.types import Context, Object, Scene, UILayout

from ...blender.bounces import LAYERS
from ...scene.elements.look_through import has_look_through, look_through_values
from ...scene.elements.sky import painted_sky
from ...scene.library import key_of
from ...scene.surfaces.choosing import air_modifier
from ...scene.surfaces.shading import styled_node
from ...scene.surfaces.traits import elements_where
from ..common.inputs import draw_inputs
from .panel import ElementMenu
from .parts import draw_shore_and_firelight

_MATERIALS = elements_where(lambda traits: traits.adder)


def draw_elements(layout: UILayout, context: Context) -> None:
    scene = context.scene
    _draw_buttons(layout.column(align=True))
    looking = look_through_values(scene)
    if (cards := air_modifier(context.object)) and cards != looking:
        _draw_section(layout, "cards", context.object.name, cards, "remove_cards")
        _draw_layers(layout, scene)
    elif node := _element_material(context.object):
        _draw_section(layout, "material", context.object.name, node)
        draw_shore_and_firelight(layout, context.object)
    if sky := painted_sky(scene):
        _draw_section(layout, "sky", "Sky", sky, "remove_sky")
    if has_look_through(scene):
        _draw_section(layout, "look", "Look-through", looking, "remove_look_through")


def _element_material(obj: Object) -> Any:
    node = styled_node(obj.active_material if obj else None)
    return node if node and key_of(node.node_tree) in _MATERIALS else None


def _draw_buttons(layout: UILayout) -> None:
    from .. import OPERATORS

    menus = {f"rushing_place.{menu.action}": menu for menu in ElementMenu.__subclasses__()}
    elements = [each for each in OPERATORS if getattr(each, "is_element", False)]
    for operator in sorted(elements, key=lambda each: (each.bl_idname in menus, each.bl_label)):
        row = layout.row(align=True)
        row.operator(operator.bl_idname, icon=getattr(operator, "add_icon", "ADD"))
        if menu := menus.get(operator.bl_idname):
            row.menu(menu.bl_idname, text="", icon="DOWNARROW_HLT")


def _draw_section(layout: UILayout, key: str, title: str, holder: Any, remover: str = "") -> None:
    header, body = layout.panel(f"rushing_place element {key}")
    header.label(text=title, translate=False)
    if remover:
        header.operator(f"rushing_place.{remover}", text="", icon="X", emboss=False)
    if body and holder:
        draw_inputs(body, holder)


def _draw_layers(layout: UILayout, scene: Scene) -> None:
    """Cards that were appended, or dragged in as an asset, leave this setting as it was."""
    if scene.render.engine == "CYCLES" and scene.cycles.transparent_max_bounces < LAYERS:
        box = layout.box()
        box.label(text=f"Cycles needs {LAYERS}", icon="ERROR")
        box.prop(scene.cycles, "transparent_max_bounces", text="Clear Bounces")
