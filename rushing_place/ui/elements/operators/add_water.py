from bpy.props import FloatProperty
from bpy.types import Context, Object, UILayout

from ...common.operator import Adding, select_only
from . import AddElement


class AddWater(AddElement, Adding):
    """Add a square of water at the cursor, with foam wherever it meets the scene"""

    bl_idname = "rushing_place.add_water"
    bl_label = "Add Water"
    add_icon = "MOD_OCEAN"

    size: FloatProperty(  # type: ignore[valid-type]
        name="Size",
        description="The length of its sides",
        default=20,
        min=0.01,
        max=100_000,
        subtype="DISTANCE",
    )

    def run(self, context: Context) -> None:
        from ....scene.elements.water import add_water

        scene, size = context.scene, self.settle_length(context, "size")
        select_only(context, add_water(scene, scene.cursor.location, size, context.collection))

    @staticmethod
    def draw_parts(layout: UILayout, obj: Object) -> None:
        from ....scene.elements.water_shore import shore_of
        from ...common.inputs import draw_inputs
        from ...common.layout import section

        if (shore := shore_of(obj)) and (body := section(layout, "Water's Shore")):
            draw_inputs(body, shore)
