from bpy.props import StringProperty
from bpy.types import Context, Event

from ...common.operator import BaseOperator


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
