"""What the operators share: a reason when they are disabled, and one-line errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import bpy
from bpy.types import Context, Object, Scene

from ...blender.units import metre
from ...errors import UserError
from .handlers import is_rendering
from .panel import redraw_sidebars

Found = TypeVar("Found")


class BaseOperator(bpy.types.Operator):
    """Subclasses write `run`, and `poll_message` if they are not always available."""

    bl_options = {"UNDO"}
    is_of_sidebar = False
    """Whether only the sidebar shows what it does, so that no viewport need be drawn again."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        """Why it cannot run now. Empty if it can."""
        return ""

    def run(self, context: Context) -> None:
        raise NotImplementedError

    def settle_length(self, context: Context, name: str) -> float:
        """Return a property. Its default, which is in metres, is first set in the scene's units."""
        if not self.properties.is_property_set(name, ghost=False):
            setattr(self, name, getattr(self, name) * metre(context.scene))
        return float(getattr(self, name))

    @classmethod
    def poll(cls, context: Context) -> bool:
        if reason := cls.poll_message(context):
            cls.poll_message_set(reason)
        return not reason

    def execute(self, context: Context) -> set[str]:
        try:
            self.run(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        redraw_sidebars()
        for area in context.screen.areas if context.screen and not self.is_of_sidebar else ():
            area.tag_redraw()
        return {"FINISHED"}


@contextmanager
def wait_cursor(context: Context) -> Iterator[None]:
    if window := context.window:
        window.cursor_modal_set("WAIT")
    try:
        yield
    finally:
        if window:
            window.cursor_modal_restore()


def polled(found: Found | None) -> Found:
    """Something whose absence `poll_message` reports, for use once the operator is running."""
    if found is None:
        raise UserError("What this works on is no longer there.")
    return found


def locked(scene: Scene) -> str:
    """Why the scene cannot be changed now. Empty if it can."""
    if scene.library:
        return "The scene is linked. Change its look in its own file"
    return "Wait for the render to finish" if is_rendering() else ""


class Adding(BaseOperator):
    """The base of operators that add objects."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if (
            context.scene.library
            or context.collection.library
            or context.collection.override_library
        ):
            return "The active collection is linked. Choose another"
        hint = "" if context.mode == "OBJECT" else "Go to Object Mode first"
        return locked(context.scene) or hint


def select_only(context: Context, obj: Object) -> None:
    # In an excluded collection it is not part of the view layer.
    context.view_layer.update()
    if context.mode == "OBJECT" and obj in context.view_layer.objects.values():
        for each in context.selected_objects:
            each.select_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj
