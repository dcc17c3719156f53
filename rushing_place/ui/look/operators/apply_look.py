from bpy.props import StringProperty
from bpy.types import Context, Event

from ... import live
from ...common.operator import locked
from ...common.preset_operators import ApplyPreset
from .. import viewport
from .base import WithLooks


class ApplyLook(WithLooks, ApplyPreset):
    """Give the scene this look, in place of any that it has"""

    bl_idname = "rushing_place.apply_look"
    bl_label = "Apply Look"

    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset",
        description="The name of a shipped or saved preset, or the path of a preset's file",
        default="rushing-place",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def invoke(self, context: Context, event: Event) -> set[str]:
        """Clicking a look in a scene that had none also turns on the viewport's preview."""
        from ....scene.look import has_look

        is_first = not has_look(context.scene)
        outcome = self.execute(context)
        if is_first and outcome == {"FINISHED"}:
            for shading in viewport.viewports(context):
                if not live.is_on(shading):
                    viewport.start_preview(shading)
        return outcome

    def run(self, context: Context) -> None:
        from ....scene.look import apply_look

        apply_look(context.scene, self.presets().find(self.preset))
