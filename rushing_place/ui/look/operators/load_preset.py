from pathlib import Path

import bpy
from bpy.types import Context

from ...common.file_choosers import PresetChooser
from ...common.operator import BaseOperator, locked


class LoadPreset(PresetChooser, BaseOperator):
    """Apply a preset's file, and add it to the picker"""

    bl_idname = "rushing_place.load_preset"
    bl_label = "Load Preset"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.look import apply_look
        from ..presets import import_own

        apply_look(context.scene, import_own(Path(bpy.path.abspath(self.filepath))))
