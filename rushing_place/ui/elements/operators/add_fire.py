from bpy.props import FloatProperty
from bpy.types import Context, Light, Object, UILayout

from ....blender.names import RP_FIRE_FLICKER, RP_FIRE_POWER
from ...common.layout import labelled, section
from ...common.operator import Adding, select_only
from .base import AddElement


class AddFire(AddElement, Adding):
    """Add flames at the cursor, with a light that flickers"""

    bl_idname = "rushing_place.add_fire"
    bl_label = "Add Fire"
    add_icon = "OUTLINER_OB_VOLUME"

    size: FloatProperty(  # type: ignore[valid-type]
        name="Size",
        description="The height of the flames",
        default=1,
        min=0.01,
        max=1000,
        subtype="DISTANCE",
    )

    def run(self, context: Context) -> None:
        from ....scene.elements.fire import add_fire

        scene = context.scene
        select_only(context, add_fire(scene, scene.cursor.location, self.size, context.collection))

    @staticmethod
    def draw_parts(layout: UILayout, obj: Object) -> None:
        from ....scene.elements.fire import lamp_of

        if (lamp := lamp_of(obj)) and (body := section(layout, "Firelight")):
            _draw_firelight(body.column(align=True), lamp.data)


def _draw_firelight(column: UILayout, light: Light) -> None:
    for name, text in ((RP_FIRE_POWER, "Power"), (RP_FIRE_FLICKER, "Flicker")):
        row = column.row(align=True)
        row.prop(light, f'["{name}"]', text=text)
        row.prop_decorator(light, f'["{name}"]')
    row = column.row(align=True)
    labelled(row, "Colour").prop(light, "color", text="")
    row.prop_decorator(light, "color", index=-1)
