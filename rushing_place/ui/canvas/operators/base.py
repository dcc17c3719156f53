"""What the canvas's operators share."""

from typing import Any

from bpy.types import Context

from ....errors import unknown
from ...common.handlers import is_rendering
from ...common.operator import BaseOperator


def current_canvas(context: Context) -> Any:
    """The active object if it is a canvas, then the one chosen in the panel, then any."""
    from ....scene.canvas import canvases_in, is_canvas

    for each in (context.view_layer.objects.active, context.scene.rp_canvas.canvas):
        if is_canvas(each) and context.scene in each.users_scene:
            return each
    return next(iter(canvases_in(context.scene)), None)


def named(blocks: Any, kind: str, name: str, otherwise: Any) -> Any:
    """What a script named, or else what the panel holds."""
    if name and name not in blocks:
        raise unknown(kind, name, blocks.keys())
    return blocks[name] if name else otherwise


def is_busy(context: Context) -> str:
    if context.scene.library:
        return "The scene is linked. Change it in its own file"
    if context.mode != "OBJECT":
        return "Go to Object Mode first"
    return "Wait for the render to finish" if is_rendering() else ""


class CanvasAction(BaseOperator):
    @classmethod
    def poll_message(cls, context: Context) -> str:
        return is_busy(context) or ("" if current_canvas(context) else "Add a canvas first")
