"""Drawing the rig, the lamps and baked light."""

from bpy.types import Context, Object, Scene, UILayout

from ...scene.baking.bake import baked_objects
from ...scene.lighting.dusk import comes_on_at_dusk, lamps_among
from ...scene.lighting.lamps import chosen_lamps
from ...scene.lighting.rig import rig_lights
from ..common.layout import section


def draw_lights(layout: UILayout, context: Context) -> None:
    if not (rig := rig_lights(context.scene)):
        layout.operator("rushing_place.add_light_rig", icon="LIGHT_POINT")
    elif body := section(layout, "Light Rig"):
        _draw_rig(body, rig)
    if body := section(layout, "Lamps"):
        _draw_dusk(body.column(align=True), lamps_among(context.selected_objects))
        _draw_chosen(body.column(align=True), chosen_lamps(context.scene))
    if body := section(layout, "Baked Light"):
        _draw_baking(body, context.scene)


def _draw_rig(layout: UILayout, rig: dict[str, Object]) -> None:
    row = layout.row(align=True)
    row.operator("rushing_place.add_light_rig", text="Move to Selection")
    row.operator("rushing_place.remove_light_rig", text="", icon="X")
    column = layout.column(align=True)
    for slot, light in rig.items():
        split = column.split(factor=0.18, align=True)
        split.prop(light.data, "color", text="")
        row = split.row(align=True)
        row.prop(light.data, "energy", text=slot.title())
        row.prop(light, "hide_render", text="")


def _draw_dusk(column: UILayout, lamps: list[Object]) -> None:
    column.label(text="Selected lamps are on")
    states = {comes_on_at_dusk(lamp) for lamp in lamps}
    row = column.row(align=True)
    for text, at_dusk in (("Always", False), ("From Dusk", True)):
        button = row.operator(
            "rushing_place.switch_at_dusk", text=text, depress=states == {at_dusk}
        )
        button.at_dusk = at_dusk


def _draw_chosen(column: UILayout, lamps: list[Object]) -> None:
    column.label(text="Lamps for cel in Cycles")
    row = column.row(align=True)
    row.operator("rushing_place.choose_lamps", text="Choose Selected")
    if lamps:
        row.operator("rushing_place.choose_lamps", text="", icon="X").clear = True
    for lamp in lamps:
        column.label(text=lamp.name, icon="LIGHT", translate=False)


def _draw_baking(layout: UILayout, scene: Scene) -> None:
    row = layout.row(align=True)
    row.operator("rushing_place.bake_light", text="Bake Selected...", icon="RENDER_STILL")
    row.operator("rushing_place.clear_baked_light", text="", icon="X")
    if baked := baked_objects(scene):
        layout.label(text=f"Objects baked: {len(baked)}")
