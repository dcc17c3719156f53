from bpy.props import FloatProperty
from bpy.types import Context

from ...common.operator import Adding, select_only
from . import AddElement


class AddBlood(AddElement, Adding):
    """Add a blood stain on the surface at the cursor"""

    bl_idname = "rushing_place.add_blood"
    bl_label = "Add Blood"
    add_icon = "MOD_FLUIDSIM"

    size: FloatProperty(  # type: ignore[valid-type]
        name="Size",
        description="The width of the stain with its drops",
        default=1.5,
        min=0.01,
        max=100_000,
        subtype="DISTANCE",
    )

    def run(self, context: Context) -> None:
        from ....scene.elements.blood import add_blood

        scene, size = context.scene, self.settle_length(context, "size")
        select_only(context, add_blood(scene, scene.cursor.location, size, context.collection))
