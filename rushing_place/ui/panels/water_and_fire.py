"""What water and fire have beside their materials: the shore and the light."""

from typing import Any

from .tab import TabPanel


class ShorePanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_water_shore"
    bl_order = 51
    bl_label = "Water's Shore"

    @classmethod
    def poll(cls, context: Any) -> bool:
        from ...scene.elements.water_shore import shore_of

        return shore_of(context.object) is not None

    def draw(self, context: Any) -> None:
        from ...scene.elements.water_shore import shore_of
        from ..drawing.inputs import draw_inputs

        draw_inputs(self.layout, shore_of(context.object))


class FirelightPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_firelight"
    bl_order = 52
    bl_label = "Firelight"

    @classmethod
    def poll(cls, context: Any) -> bool:
        from ...scene.elements.fire import lamp_of

        return lamp_of(context.object) is not None

    def draw(self, context: Any) -> None:
        from ...scene.elements.fire import FLICKER, POWER, lamp_of
        from ..drawing.values import labelled

        light, column = lamp_of(context.object).data, self.layout.column(align=True)
        for name, text in ((POWER, "Power"), (FLICKER, "Flicker")):
            row = column.row(align=True)
            row.prop(light, f'["{name}"]', text=text)
            row.prop_decorator(light, f'["{name}"]')
        row = column.row(align=True)
        labelled(row, "Colour").prop(light, "color", text="")
        row.prop_decorator(light, "color", index=-1)
