"""What water and fire have beside their materials: the shore and the light."""

from typing import Any

from ...scene.elements.fire import FLICKER, POWER, lamp_of
from ...scene.elements.water_shore import shore_of
from ..sections import section
from .inputs import draw_inputs
from .values import labelled


def draw_shore_and_firelight(layout: Any, thing: Any) -> None:
    if (shore := shore_of(thing)) and (body := section(layout, "Water's Shore")):
        draw_inputs(body, shore)
    if (lamp := lamp_of(thing)) and (body := section(layout, "Firelight")):
        _draw_firelight(body.column(align=True), lamp.data)


def _draw_firelight(column: Any, light: Any) -> None:
    for name, text in ((POWER, "Power"), (FLICKER, "Flicker")):
        row = column.row(align=True)
        row.prop(light, f'["{name}"]', text=text)
        row.prop_decorator(light, f'["{name}"]')
    row = column.row(align=True)
    labelled(row, "Colour").prop(light, "color", text="")
    row.prop_decorator(light, "color", index=-1)
