"""The Elements panel: a button for each element, and the values of those that are in play."""

from typing import Any

import bpy

from .tab import TabPanel

_MATERIALS = ("water", "fire", "blood", "item_glow")


class PresetMenu(bpy.types.Menu):
    bl_label = "Presets"
    layout: Any
    action: str
    groups: tuple[str, ...]

    def draw(self, context: Any) -> None:
        from ...scene.elements.presets import shipped_for

        for name, label in shipped_for(self.groups).items():
            self.layout.operator(f"rushing_place.{self.action}", text=label).preset = name


class SkyMenu(PresetMenu):
    """Add a sky from a preset, or give the sky that preset's values"""

    bl_idname = "RUSHING_PLACE_MT_add_sky"
    action, groups = "add_sky", ("sky",)


class LightShaftMenu(PresetMenu):
    """Add a light shaft from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_light_shaft"
    action, groups = "add_light_shaft", ("light_shaft",)


class SoftParticlesMenu(PresetMenu):
    """Add soft particles from a preset"""

    bl_idname = "RUSHING_PLACE_MT_add_soft_particles"
    action, groups = "add_soft_particles", ("soft_particles",)


class LookThroughMenu(PresetMenu):
    """Choose how the selected character stays in sight"""

    bl_idname = "RUSHING_PLACE_MT_add_look_through"
    action, groups = "add_look_through", ("look_through", "silhouette")


class ElementsPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_elements"
    bl_order = 90
    bl_label = "Elements"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ...scene.elements.air import air_modifier
        from ...scene.elements.look_through import has_look_through, look_through_values
        from ...scene.elements.sky import painted_sky

        layout, scene = self.layout, context.scene
        _draw_buttons(layout.column(align=True))
        looking = look_through_values(scene)
        if (cards := air_modifier(context.object)) and cards != looking:
            _draw_section(layout, "cards", context.object.name, cards, "remove_cards")
            _draw_layers(layout, scene)
        elif node := _element_material(context.object):
            _draw_section(layout, "material", context.object.name, node)
        if sky := painted_sky(scene):
            _draw_section(layout, "sky", "Sky", sky, "remove_sky")
        if has_look_through(scene):
            _draw_section(layout, "look", "Look-through", looking, "remove_look_through")


def _element_material(thing: Any) -> Any:
    from ...scene.library import key_of
    from ...scene.materials.styling import styled_node

    node = styled_node(thing.active_material if thing else None)
    return node if node and key_of(node.node_tree) in _MATERIALS else None


def _draw_buttons(layout: Any) -> None:
    from .. import OPERATORS

    menus = {f"rushing_place.{menu.action}": menu for menu in PresetMenu.__subclasses__()}
    elements = [each for each in OPERATORS if getattr(each, "is_element", False)]
    for operator in sorted(elements, key=lambda each: (each.bl_idname in menus, each.bl_label)):
        row = layout.row(align=True)
        row.operator(operator.bl_idname, icon=getattr(operator, "add_icon", "ADD"))
        if menu := menus.get(operator.bl_idname):
            row.menu(menu.bl_idname, text="", icon="DOWNARROW_HLT")


def _draw_section(layout: Any, key: str, title: str, holder: Any, remover: str = "") -> None:
    from ..drawing.inputs import draw_inputs

    header, body = layout.panel(f"rushing_place element {key}")
    header.label(text=title, translate=False)
    if remover:
        header.operator(f"rushing_place.{remover}", text="", icon="X", emboss=False)
    if body and holder:
        draw_inputs(body, holder)


def _draw_layers(layout: Any, scene: Any) -> None:
    """Cards that were appended, or dragged in as an asset, leave this setting as it was."""
    from ...scene.bounces import LAYERS

    if scene.render.engine == "CYCLES" and scene.cycles.transparent_max_bounces < LAYERS:
        box = layout.box()
        box.label(text=f"Cycles needs {LAYERS}", icon="ERROR")
        box.prop(scene.cycles, "transparent_max_bounces", text="Clear Bounces")
