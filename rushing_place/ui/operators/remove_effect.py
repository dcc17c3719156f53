from typing import Any

from .action import EffectEdit


class RemoveEffect(EffectEdit):
    """Take this effect out of the look"""

    bl_idname = "rushing_place.remove_effect"
    bl_label = "Remove Effect"

    def act(self, context: Any) -> None:
        from ...scene.stack import remove_effect

        remove_effect(context.scene, self.index)
