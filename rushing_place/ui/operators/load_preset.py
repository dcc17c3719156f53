from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from .action import Action, locked


class LoadPreset(Action):
    """Apply a preset's file, and add it to the picker"""

    bl_idname = "rushing_place.load_preset"
    bl_label = "Load Preset"

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="A look's .toml file", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene)

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        from ...scene.look import apply_look
        from ..catalogue import import_own

        apply_look(context.scene, import_own(Path(bpy.path.abspath(self.filepath))))
