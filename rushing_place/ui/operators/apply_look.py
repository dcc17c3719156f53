from typing import Any

from bpy.props import StringProperty

from .. import live, viewport
from .action import Action, locked


class ApplyLook(Action):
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
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene)

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        from ..catalogue import preset_called

        preset = preset_called(properties.preset)
        return preset.description if preset else ""

    def invoke(self, context: Any, event: Any) -> Any:
        """A click on the scene's first look also shows it."""
        from ...scene.look import has_look

        is_first = not has_look(context.scene)
        outcome = self.execute(context)
        if is_first and outcome == {"FINISHED"}:
            for shading in viewport.viewports(context):
                if not live.is_on(shading):
                    viewport.start_preview(shading)
        return outcome

    def act(self, context: Any) -> None:
        from ...scene.look import apply_look
        from ..catalogue import find_look

        apply_look(context.scene, find_look(self.preset))
