from pathlib import Path

import bpy
from bpy.types import Context

from ...common.file_choosers import PresetChooser
from ...common.preset_operators import SaveToFile
from .base import DayEdit, LightingAction, WithDays


class SaveDay(WithDays, SaveToFile, DayEdit):
    """Save the day as a preset. If it stays in the suggested folder, the menu lists it"""

    bl_idname = "rushing_place.save_day"
    bl_label = "Save Day"
    bl_options = set()

    def suggested_name(self, context: Context) -> str:
        return "My Day"

    def write(self, context: Context, name: str, path: Path) -> None:
        from ....scene.lighting.day import save_day_preset

        save_day_preset(context.scene, path)


class LoadDay(PresetChooser, LightingAction):
    """Take the day's colours and settings from a preset's file"""

    bl_idname = "rushing_place.load_day"
    bl_label = "Load Day"

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import add_time_of_day

        add_time_of_day(context.scene, Path(bpy.path.abspath(self.filepath)))
