from typing import Any

from bpy.props import StringProperty
from bpy.types import Context, Event, OperatorProperties

from ... import live
from ...common.operator import BaseOperator, locked
from .. import viewport


class ApplyLook(BaseOperator):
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

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        from ..catalogue import preset_called

        preset = preset_called(properties.preset)
        return preset.description if preset else ""

    def invoke(self, context: Context, event: Event) -> Any:
        """A click on the scene's first look also shows it."""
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
        from ..catalogue import find_look

        apply_look(context.scene, find_look(self.preset))
