"""What water and fire have beside their materials: the shore and the light."""

from typing import Any

from bpy.types import Object, UILayout

from ...blender.names import RP_FIRE_FLICKER, RP_FIRE_POWER
from ...scene.elements.fire import lamp_of
from ...scene.elements.water_shore import shore_of
from ..common.inputs import draw_inputs
from ..common.layout import labelled, section


def draw_shore_and_firelight(layout: UILayout, obj: Object) -> None:
    if (shore := shore_of(obj)) and (body := section(layout, "Water's Shore")):
        draw_inputs(body, shore)
    if (lamp := lamp_of(obj)) and (body := section(layout, "Firelight")):
        _draw_firelight(body.column(align=True), lamp.data)


def _draw_firelight(column: UILayout, light: Any) -> None:
    for name, text in ((RP_FIRE_POWER, "Power"), (RP_FIRE_FLICKER, "Flicker")):
        row = column.row(align=True)
        row.prop(light, f'["{name}"]', text=text)
        row.prop_decorator(light, f'["{name}"]')
    row = column.row(align=True)
    labelled(row, "Colour").prop(light, "color", text="")
    row.prop_decorator(light, "color", index=-1)
