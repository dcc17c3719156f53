from pathlib import Path
from typing import Any

import bpy

from .action import Action, locked
from .file_choosers import PresetChooser


class LoadPreset(PresetChooser, Action):
    """Apply a preset's file, and add it to the picker"""

    bl_idname = "rushing_place.load_preset"
    bl_label = "Load Preset"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene)

    def act(self, context: Any) -> None:
        from ...scene.look import apply_look
        from ..catalogue import import_own

        apply_look(context.scene, import_own(Path(bpy.path.abspath(self.filepath))))
