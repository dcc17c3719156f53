from typing import Any

from bpy.props import StringProperty

from .action import Action


class DeletePreset(Action):
    """Delete this preset of yours. Scenes that use it keep their look"""

    bl_idname = "rushing_place.delete_preset"
    bl_label = "Delete Preset"
    bl_options = set()

    name: StringProperty(  # type: ignore[valid-type]
        name="Name", description="The name of a preset that you saved"
    )

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ..catalogue import presets

        return "" if any(each.is_own for each in presets()) else "You have saved no presets"

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_confirm(
            self,
            event,
            title=f"Delete the preset {self.name!r}?",
            message="That cannot be undone.",
            confirm_text="Delete",
            icon="WARNING",
        )

    def act(self, context: Any) -> None:
        from ..catalogue import delete_own

        delete_own(self.name)
