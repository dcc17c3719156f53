import bpy
from bpy.types import Context

from ...common.operator import polled
from . import EffectEdit


class PaintControl(EffectEdit):
    """Paint on the active mesh where this effect changes. Paint in white, and erase with black"""

    bl_idname = "rushing_place.paint_control"
    bl_label = "Paint on Mesh"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        is_mesh = context.active_object and context.active_object.type == "MESH"
        return super().poll_message(context) or ("" if is_mesh else "Select a mesh first")

    def run(self, context: Context) -> None:
        from ....scene.painted_control import follow_paint

        obj = polled(context.active_object)
        if obj.mode == "EDIT":
            bpy.ops.object.mode_set(mode="OBJECT")
        follow_paint(context.scene, self.index, obj)
        bpy.ops.object.mode_set(mode="VERTEX_PAINT")
        paint = context.tool_settings.vertex_paint
        paint.unified_paint_settings.color = (1, 1, 1)
