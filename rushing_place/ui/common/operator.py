"""What the operators share: a reason when they are disabled, and one-line errors."""

from typing import Any

import bpy
from bpy.types import Context, Scene

from ...errors import UserError
from .handlers import is_rendering


class BaseOperator(bpy.types.Operator):
    """Subclasses write `act`, and `obstacle` if they are not always available."""

    bl_options = {"UNDO"}

    @classmethod
    def poll_message(cls, context: Context) -> str:
        """Why it cannot run now, or nothing."""
        return ""

    def run(self, context: Context) -> None:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Context) -> bool:
        if reason := cls.poll_message(context):
            cls.poll_message_set(reason)
        return not reason

    def execute(self, context: Context) -> Any:
        try:
            self.run(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return {"FINISHED"}


def locked(scene: Scene) -> str:
    if scene.library:
        return "The scene is linked. Change its look in its own file"
    return "Wait for the render to finish" if is_rendering() else ""
