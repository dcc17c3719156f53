"""What the Lighting panel's operators share."""

from typing import Any

from .action import Action, locked


class LightingAction(Action):
    @classmethod
    def obstacle(cls, context: Any) -> str:
        if context.scene.library:
            return "The scene is linked. Light it in its own file"
        return locked(context.scene)


class DayEdit(LightingAction):
    @classmethod
    def obstacle(cls, context: Any) -> str:
        has_day = "rp_has_day" in context.scene
        return super().obstacle(context) or ("" if has_day else "The scene has no time of day")
