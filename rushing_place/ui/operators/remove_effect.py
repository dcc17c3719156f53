from typing import Any

from bpy.props import IntProperty

from .action import LookEdit


class RemoveEffect(LookEdit):
    """Take this effect out of the look"""

    bl_idname = "rushing_place.remove_effect"
    bl_label = "Remove Effect"

    index: IntProperty(  # type: ignore[valid-type]
        name="Position", description="The effect's place in the stack, from 1", default=1
    )

    def act(self, context: Any) -> None:
        from ...scene.stack import remove_effect

        remove_effect(context.scene, self.index)
