"""What the canvas's operators share."""

from typing import TypeVar

from bpy.types import ID, Context, Object, bpy_prop_collection

from ....errors import unknown
from ...common.handlers import is_rendering
from ...common.operator import BaseOperator

Block = TypeVar("Block", bound=ID)


def current_canvas(context: Context) -> Object | None:
    """The active object if it is a canvas, then the one chosen in the panel, then any."""
    from ....scene.canvas import canvases_in, is_canvas

    for each in (context.view_layer.objects.active, context.scene.rp_canvas.canvas):
        if is_canvas(each) and context.scene in each.users_scene:
            return each
    return next(iter(canvases_in(context.scene)), None)


def named(
    blocks: "bpy_prop_collection[Block]", kind: str, name: str, otherwise: Block | None
) -> Block | None:
    """The data-block that a script named or, if it named none, the panel's choice."""
    if name and name not in blocks:
        raise unknown(kind, name, blocks.keys())
    return blocks[name] if name else otherwise


def canvas_locked(context: Context) -> str:
    if context.scene.library:
        return "The scene is linked. Change it in its own file"
    if context.mode != "OBJECT":
        return "Go to Object Mode first"
    return "Wait for the render to finish" if is_rendering() else ""


class CanvasAction(BaseOperator):
    @classmethod
    def poll_message(cls, context: Context) -> str:
        return canvas_locked(context) or ("" if current_canvas(context) else "Add a canvas first")
