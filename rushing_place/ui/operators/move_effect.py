from typing import Any

from bpy.props import IntProperty

from .action import LookEdit


class MoveEffect(LookEdit):
    """Move this effect. Each one works on the picture that the one above it makes"""

    bl_idname = "rushing_place.move_effect"
    bl_label = "Move Effect"

    index: IntProperty(  # type: ignore[valid-type]
        name="Position", description="The effect's place in the stack, from 1", default=1
    )
    to: IntProperty(  # type: ignore[valid-type]
        name="New Position", description="The place that it moves to", default=1
    )

    def act(self, context: Any) -> None:
        from ...scene.stack import move_effect

        move_effect(context.scene, self.index, self.to)
