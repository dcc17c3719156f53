"""What the operators share: a reason when they are disabled, and one-line errors."""

from typing import Any

import bpy

from ...errors import UserError
from .. import viewport


class Action(bpy.types.Operator):
    """Subclasses write `act`, and `obstacle` if they are not always available."""

    bl_options = {"UNDO"}

    @classmethod
    def obstacle(cls, context: Any) -> str:
        """Why it cannot run now, or nothing."""
        return ""

    def act(self, context: Any) -> None:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Any) -> bool:
        if reason := cls.obstacle(context):
            cls.poll_message_set(reason)
        return not reason

    def execute(self, context: Any) -> Any:
        try:
            self.act(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return {"FINISHED"}


def locked(scene: Any) -> str:
    if scene.library:
        return "The scene is linked. Change its look in its own file"
    return "Wait for the render to finish" if bpy.app.is_job_running("RENDER") else ""


def lacks_look(scene: Any) -> str:
    from ...scene.look import has_look

    return "" if has_look(scene) else "The scene has no look. Choose a preset first"


class ViewportSwitch(Action):
    """An action that changes how viewports show the look, which is no step to undo."""

    bl_options = set()

    @classmethod
    def obstacle(cls, context: Any) -> str:
        if not viewport.viewports(context):
            return "There is no 3D viewport on screen"
        return lacks_look(context.scene)


class LookEdit(Action):
    """An action that changes the look that the scene has."""

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene) or lacks_look(context.scene)


class EffectEdit(LookEdit):
    """An action on one effect of that look."""

    index: bpy.props.IntProperty(  # type: ignore[valid-type]
        description="The effect's place in the stack, from 1", default=1, options={"HIDDEN"}
    )
