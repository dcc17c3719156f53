import dataclasses
from pathlib import Path

from bpy.types import Context

from ...common.preset_operators import SaveByName
from ..hooks.picker import look_name
from .base import LookEdit, WithLooks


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
