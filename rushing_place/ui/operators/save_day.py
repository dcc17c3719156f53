from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty

from .file_choosers import PresetChooser
from .lighting_action import DayEdit, LightingAction


class SaveDay(PresetChooser, DayEdit):
    """Write the day as a preset. The menu lists those in the folder that this opens on"""

    bl_idname = "rushing_place.save_day"
    bl_label = "Save Day"
    bl_options = set()

    check_existing: BoolProperty(default=True, options={"HIDDEN"})  # type: ignore[valid-type]

    def invoke(self, context: Any, event: Any) -> Any:
        from ..shelves import DAYS

        self.filepath = str(DAYS.own_folder(create=True) / "My Day.toml")
        return super().invoke(context, event)

    def check(self, context: Any) -> bool:
        """Adding the suffix here lets the file browser warn of overwriting."""
        typed, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".toml")
        return bool(typed != self.filepath)

    def act(self, context: Any) -> None:
        from ...scene.lighting.day import save_day_preset

        save_day_preset(context.scene, Path(bpy.path.abspath(self.filepath)))


class LoadDay(PresetChooser, LightingAction):
    """Take the day's colours and settings from a preset's file"""

    bl_idname = "rushing_place.load_day"
    bl_label = "Load Day"

    def act(self, context: Any) -> None:
        from ...scene.lighting.day import add_time_of_day

        add_time_of_day(context.scene, Path(bpy.path.abspath(self.filepath)))
