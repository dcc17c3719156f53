from bpy.types import Context

from .assign_material import MaterialAction


class RevertMaterial(MaterialAction):
    """Give the selected objects their own materials back"""

    bl_idname = "rushing_place.revert_material"
    bl_label = "Revert Material"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.materials.assigning import can_revert, surfaces_among

        if reason := super().poll_message(context):
            return reason
        has_any = any(map(can_revert, surfaces_among(context.selected_objects)))
        return "" if has_any else "The selection has its own materials"

    def run(self, context: Context) -> None:
        from ....scene.elements.restyling import follow_materials
        from ....scene.materials.assigning import revert_material

        follow_materials(revert_material(context.selected_objects))
