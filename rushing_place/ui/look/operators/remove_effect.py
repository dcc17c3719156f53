from bpy.types import Context

from .base import EffectEdit


class RemoveEffect(EffectEdit):
    """Take this effect out of the look"""

    bl_idname = "rushing_place.remove_effect"
    bl_label = "Remove Effect"

    def run(self, context: Context) -> None:
        from ....scene.compositing.stack import remove_effect

        remove_effect(context.scene, self.index)
