from typing import Any

from .assign_material import MaterialAction


class RevertMaterial(MaterialAction):
    """Give the selected objects their own materials back"""

    bl_idname = "rushing_place.revert_material"
    bl_label = "Revert Material"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ...scene.materials.assigning import can_revert, surfaces_among

        if reason := super().obstacle(context):
            return reason
        has_any = any(map(can_revert, surfaces_among(context.selected_objects)))
        return "" if has_any else "The selection has its own materials"

    def act(self, context: Any) -> None:
        from ...scene.materials.assigning import revert_material

        revert_material(context.selected_objects)
