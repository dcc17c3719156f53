from bpy.types import Context

from ....blender.units import metre
from ...common.operator import Adding, select_only
from . import AddElement


class AddItemGlow(AddElement, Adding):
    """Give the selected objects a travelling shine, or add a shining gem at the cursor"""

    bl_idname = "rushing_place.add_item_glow"
    bl_label = "Add Item Glow"
    add_icon = "SHADERFX"

    def run(self, context: Context) -> None:
        from ....scene.elements.item_glow import GEM_SIZE, add_gem, items_among
        from ....scene.materials.assigning import assign_material

        scene = context.scene
        if items := items_among(context.selected_objects):
            assign_material(scene, items, "item-glow")
        else:
            gem = add_gem(scene, scene.cursor.location, GEM_SIZE * metre(scene), context.collection)
            select_only(context, gem)
