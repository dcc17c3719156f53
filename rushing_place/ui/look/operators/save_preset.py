import dataclasses
from typing import Any

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ..hooks.picker import look_name
from .base import LookEdit


class SavePreset(LookEdit):
    """Keep the look, with its values on this frame, as a preset for all your files"""

    bl_idname = "rushing_place.save_preset"
    bl_label = "Save as Preset"

    name: StringProperty(  # type: ignore[valid-type]
        name="Name",
        description="What the picker calls it",
        options={"SKIP_SAVE", "TEXTEDIT_UPDATE"},
    )
    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace My Preset of That Name",
        description="Overwrite the preset that has this name. That cannot be undone",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, event: Event) -> Any:
        from ..catalogue import preset_called

        self.name = look_name(context.scene)
        taken = preset_called(self.name)
        if taken and not taken.is_own:
            self.name = f"My {self.name}"
        return context.window_manager.invoke_props_dialog(self, confirm_text="Save")

    def draw(self, context: Context) -> None:
        from ..catalogue import preset_called

        layout: Any = self.layout
        layout.activate_init = True
        layout.prop(self, "name")
        taken = preset_called(self.name)
        if taken and taken.is_own:
            layout.prop(self, "replace")
        elif taken:
            layout.label(text="A shipped preset has that name", icon="ERROR")

    def run(self, context: Context) -> None:
        from ....scene.look import read_look, rename_look
        from ..catalogue import save_own

        look = read_look(context.scene)
        effects = ", ".join(step.effect.label for step in look.steps[1:])
        look = dataclasses.replace(look, name=self.name.strip(), description=effects)
        save_own(look, replace=self.replace)
        rename_look(context.scene, look)
        self.report({"INFO"}, f"Saved the preset {look.name!r}")
