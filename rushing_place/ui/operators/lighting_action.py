"""What the Lighting panel's operators share."""

from pathlib import Path
from typing import Any

import bpy

from .action import Action, locked


def own_days() -> Path:
    """The folder whose presets the menu lists after the shipped ones."""
    extension = __name__.partition(".ui.")[0]
    return Path(bpy.utils.extension_path_user(extension, path="days", create=True))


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
