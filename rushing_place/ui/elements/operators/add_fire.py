from bpy.props import FloatProperty
from bpy.types import Context, Object, UILayout

from ...common.operator import Adding, select_only
from . import AddElement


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
        max=100_000,
        subtype="DISTANCE",
    )

    def run(self, context: Context) -> None:
        from ....scene.elements.fire import add_fire

        scene, size = context.scene, self.settle_length(context, "size")
        select_only(context, add_fire(scene, scene.cursor.location, size, context.collection))

    @staticmethod
    def draw_parts(layout: UILayout, obj: Object) -> None:
        from ..firelight import draw_firelight

        draw_firelight(layout, obj)
