from bpy.props import IntProperty
from bpy.types import Context

from .base import EffectEdit


class MoveEffect(EffectEdit):
    """Move this effect. Each one works on the picture that the one above it makes"""

    bl_idname = "rushing_place.move_effect"
    bl_label = "Move Effect"

    to: IntProperty(  # type: ignore[valid-type]
        name="New Position", description="The place that it moves to", default=1
    )

    def run(self, context: Context) -> None:
        from ....scene.compositing.stack import move_effect

        move_effect(context.scene, self.index, self.to)
