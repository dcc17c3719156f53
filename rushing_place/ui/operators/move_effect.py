from typing import Any

from bpy.props import IntProperty

from .action import EffectEdit


class MoveEffect(EffectEdit):
    """Move this effect. Each one works on the picture that the one above it makes"""

    bl_idname = "rushing_place.move_effect"
    bl_label = "Move Effect"

    to: IntProperty(  # type: ignore[valid-type]
        name="New Position", description="The place that it moves to", default=1
    )

    def act(self, context: Any) -> None:
        from ...scene.stack import move_effect

        move_effect(context.scene, self.index, self.to)
