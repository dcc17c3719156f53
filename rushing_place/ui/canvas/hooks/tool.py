"""The canvas's brush, in the viewport's toolbar."""

import bpy
from bpy.types import Context, UILayout, WorkSpaceTool

TOOL = "rushing_place.canvas_brush"

_PRESS = {"type": "LEFTMOUSE", "value": "PRESS"}
_RESIZE = "rushing_place.resize_canvas_brush"


class CanvasBrush(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = TOOL
    bl_label = "Paint Canvas"
    bl_description = "Paint the world's canvas on whatever is under the cursor. Ctrl erases"
    bl_icon = "brush.draw"
    bl_cursor = "PAINT_CROSS"
    bl_keymap = (
        ("rushing_place.paint_canvas", _PRESS, None),
        ("rushing_place.paint_canvas", _PRESS | {"ctrl": True}, {"properties": [("invert", True)]}),
        (
            _RESIZE,
            {"type": "LEFT_BRACKET", "value": "PRESS"},
            {"properties": [("factor", 1 / 1.2)]},
        ),
        (_RESIZE, {"type": "RIGHT_BRACKET", "value": "PRESS"}, {"properties": [("factor", 1.2)]}),
    )

    @staticmethod
    def draw_settings(context: Context, layout: UILayout, tool: WorkSpaceTool) -> None:
        layout.row().prop(context.scene.rp_canvas, "action", expand=True)
        layout.prop(context.scene.rp_canvas, "radius")
        layout.prop(context.scene.rp_canvas, "softness")

    @staticmethod
    def draw_cursor(context: Context, tool: WorkSpaceTool, place: tuple[int, int]) -> None:
        from ..brush import draw_ring

        draw_ring(context, place)


def register() -> None:
    bpy.utils.register_tool(CanvasBrush, separator=True)


def unregister() -> None:
    bpy.utils.unregister_tool(CanvasBrush)
