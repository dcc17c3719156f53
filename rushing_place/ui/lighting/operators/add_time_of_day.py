from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy.types import Context

from ...common.file_choosers import PresetChooser
from ...common.preset_operators import ApplyPreset, SaveToFile
from . import DayEdit, LightingAction, WithDays


class AddTimeOfDay(WithDays, ApplyPreset, LightingAction):
    """Set up sun, moon, sky, ambient light and haze, or put back any of them that is missing"""

    bl_idname = "rushing_place.add_time_of_day"
    bl_label = "Add Time of Day"
    add_icon = "LIGHT_SUN"

    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset",
        description="A day's name or file. With none, the scene's colours and settings stay",
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import add_time_of_day

        add_time_of_day(context.scene, self.preset and self.presets().locate(self.preset))


class RemoveTimeOfDay(DayEdit):
    """Take away the sun, moon and haze, and bring back the scene's own world"""

    bl_idname = "rushing_place.remove_time_of_day"
    bl_label = "Remove Time of Day"

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import remove_time_of_day

        remove_time_of_day(context.scene)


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
