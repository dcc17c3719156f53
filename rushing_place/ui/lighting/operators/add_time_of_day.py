from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Operator, Scene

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

        with _naming_suns(self, context.scene):
            add_time_of_day(context.scene, self.preset and self.presets().locate(self.preset))


class RemoveTimeOfDay(DayEdit):
    """Take away the sun, moon and haze, and bring back the scene's own world and sun"""

    bl_idname = "rushing_place.remove_time_of_day"
    bl_label = "Remove Time of Day"

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import has_day, remove_time_of_day
        from ....scene.lighting.other_suns import hidden_suns

        suns = hidden_suns(context.scene)
        remove_time_of_day(context.scene)
        for sun in suns:
            for other in filter(has_day, sun.users_scene):
                self.report({"WARNING"}, f"Your sun {sun.name!r} now shines in {other.name!r} too.")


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

        with _naming_suns(self, context.scene):
            add_time_of_day(context.scene, Path(bpy.path.abspath(self.filepath)))


@contextmanager
def _naming_suns(operator: Operator, scene: Scene) -> Iterator[None]:
    from ....scene.lighting.day import has_day
    from ....scene.lighting.other_suns import other_suns

    suns = [] if has_day(scene) else other_suns(scene)
    yield
    for sun in suns:
        if sun.hide_render:
            operator.report({"INFO"}, f"Your sun {sun.name!r} is hidden while there is a day.")
        else:
            operator.report({"WARNING"}, f"Your sun {sun.name!r} will shine at night too.")
