"""The sub-panel of a fire's light."""

from bpy.types import Object, UILayout

from ...blender.names import RP_FIRE_FLICKER, RP_FIRE_POWER
from ...scene.elements.fire import lamp_of
from ..common.layout import labelled, section


def draw_firelight(layout: UILayout, obj: Object) -> None:
    if not ((lamp := lamp_of(obj)) and (body := section(layout, "Firelight"))):
        return
    column, light = body.column(align=True), lamp.data
    for name, text in ((RP_FIRE_POWER, "Power"), (RP_FIRE_FLICKER, "Flicker")):
        row = column.row(align=True)
        row.prop(light, f'["{name}"]', text=text)
        row.prop_decorator(light, f'["{name}"]')
    row = column.row(align=True)
    labelled(row, "Colour").prop(light, "color", text="")
    row.prop_decorator(light, "color", index=-1)
