import dataclasses
from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event

from ...common.file_choosers import PresetChooser
from ...common.operator import BaseOperator, locked
from ...common.preset_operators import SaveByName
from ..hooks.picker import look_name
from . import LookEdit, WithLooks


class SaveLookPreset(WithLooks, SaveByName, LookEdit):
    """Keep the look, with its values on this frame, as a preset for all your files"""

    bl_idname = "rushing_place.save_preset"
    bl_label = "Save as Preset"

    def suggested_name(self, context: Context) -> str:
        return look_name(context.scene)

    def write(self, context: Context, name: str, path: Path) -> None:
        from ....scene.look import read_look, rename_look
        from ..presets import write_look

        look = read_look(context.scene)
        effects = ", ".join(step.effect.label for step in look.steps[1:])
        look = dataclasses.replace(look, name=name, description=effects)
        write_look(look, path)
        rename_look(context.scene, look)


class LoadPreset(PresetChooser, BaseOperator):
    """Apply a preset's file, and add it to the picker"""

    bl_idname = "rushing_place.load_preset"
    bl_label = "Load Preset"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.look import apply_look
        from ..choosing import choose_by_click
        from ..presets import import_own

        look = import_own(Path(bpy.path.abspath(self.filepath)))
        if self.options.is_invoke:
            choose_by_click(context, look, is_own=True)
        else:
            apply_look(context.scene, look)


class DeletePreset(BaseOperator):
    """Delete this preset of yours. Scenes that use it keep their look"""

    bl_idname = "rushing_place.delete_preset"
    bl_label = "Delete Preset"
    bl_options = set()

    name: StringProperty(  # type: ignore[valid-type]
        name="Name", description="The name of a preset that you saved"
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ..presets import LOOKS

        return "" if any(each.is_own for each in LOOKS.presets()) else "You have saved no presets"

    def invoke(self, context: Context, event: Event) -> set[str]:
        return context.window_manager.invoke_confirm(
            self,
            event,
            title=f"Delete the preset {self.name!r}?",
            message="That cannot be undone.",
            confirm_text="Delete",
            icon="WARNING",
        )

    def run(self, context: Context) -> None:
        from ..presets import LOOKS

        LOOKS.delete(self.name)
