from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from .lighting_action import DayEdit, LightingAction, own_days


class SaveDay(DayEdit):
    """Write the day as a preset. The menu lists those in the folder that this opens on"""

    bl_idname = "rushing_place.save_day"
    bl_label = "Save Day"
    bl_options = set()

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="The .toml file to write", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]
    check_existing: BoolProperty(default=True, options={"HIDDEN"})  # type: ignore[valid-type]

    def invoke(self, context: Any, event: Any) -> Any:
        self.filepath = str(own_days() / "My Day.toml")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: Any) -> bool:
        """Adding the suffix here lets the file browser warn of overwriting."""
        typed, self.filepath = self.filepath, bpy.path.ensure_ext(self.filepath, ".toml")
        return bool(typed != self.filepath)

    def act(self, context: Any) -> None:
        from ...scene.lighting.day import save_day_preset

        save_day_preset(context.scene, Path(bpy.path.abspath(self.filepath)))


class LoadDay(LightingAction):
    """Take the day's colours and settings from a preset's file"""

    bl_idname = "rushing_place.load_day"
    bl_label = "Load Day"

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="A day's .toml file", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        from ...scene.lighting.day import add_time_of_day

        add_time_of_day(context.scene, Path(bpy.path.abspath(self.filepath)))
