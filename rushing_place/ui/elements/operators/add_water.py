from bpy.props import FloatProperty
from bpy.types import Context

from ...common.adding import Adding, select_only


class AddWater(Adding):
    """Add a sheet of water at the cursor, with foam wherever it meets the scene"""

    bl_idname = "rushing_place.add_water"
    bl_label = "Add Water"
    add_icon = "MOD_OCEAN"
    is_element = True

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

        scene = context.scene
        select_only(context, add_water(scene, scene.cursor.location, self.size, context.collection))
