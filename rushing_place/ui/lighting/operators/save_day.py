from pathlib import Path
from typing import Any

import bpy
from bpy.types import Context, Event

from ...common.file_choosers import PresetChooser, PresetSaver
from .base import DayEdit, LightingAction


class SaveDay(PresetSaver, DayEdit):
    """Write the day as a preset. The menu lists those in the folder that this opens on"""

    bl_idname = "rushing_place.save_day"
    bl_label = "Save Day"
    bl_options = set()

    def invoke(self, context: Context, event: Event) -> Any:
        from ...common.preset_kinds import DAYS

        self.filepath = str(DAYS.own_folder(create=True) / "My Day.toml")
        return super().invoke(context, event)

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import save_day_preset
        from ...common.preset_kinds import DAYS

        path = DAYS.file_to_save(self.filepath, replace=self.replace)
        save_day_preset(context.scene, path)
        self.report({"INFO"}, f"Saved the day {path.stem!r}")


class LoadDay(PresetChooser, LightingAction):
    """Take the day's colours and settings from a preset's file"""

    bl_idname = "rushing_place.load_day"
    bl_label = "Load Day"

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import add_time_of_day

        add_time_of_day(context.scene, Path(bpy.path.abspath(self.filepath)))
