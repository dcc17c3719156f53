"""The canvas's brush, in the viewport's toolbar."""

import time

import bpy
from bpy.types import Context, UILayout, WorkSpaceTool
from mathutils import Vector

from ..operators.paint_canvas import surface_under

TOOL = "rushing_place.canvas_brush"

_PRESS = {"type": "LEFTMOUSE", "value": "PRESS"}
_RESIZE = "rushing_place.resize_canvas_brush"


class _Cursor:
    """The surface under the brush, and when to look for it again."""

    point: Vector | None = None
    due = 0.0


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
        from gpu_extras.presets import draw_circle_2d

        region, view = context.region, context.region_data
        if (start := time.monotonic()) > _Cursor.due:
            _Cursor.point = surface_under(context, (place[0] - region.x, place[1] - region.y))
            # Rays are slow in a heavy scene, so they get a tenth of the time at most.
            _Cursor.due = start + (time.monotonic() - start) * 10
        if _Cursor.point is not None:
            depth = (view.perspective_matrix @ _Cursor.point.to_4d()).w
            scale = view.window_matrix[0][0] * region.width / 2 / max(depth, 1e-6)
            radius = context.scene.rp_canvas.radius * scale
            draw_circle_2d(place, (0, 0, 0, 1), radius + 1, segments=64)
            draw_circle_2d(place, (1, 1, 1, 1), radius, segments=64)


def register() -> None:
    bpy.utils.register_tool(CanvasBrush, separator=True)


def unregister() -> None:
    bpy.utils.unregister_tool(CanvasBrush)
