import bpy
from bpy.types import Context

from ...common.operator import polled
from . import EffectEdit


class PaintControl(EffectEdit):
    """Paint on the active mesh where this effect changes. Black erases"""

    bl_idname = "rushing_place.paint_control"
    bl_label = "Paint on Mesh"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        obj = context.active_object
        hint = "Go to Object Mode first" if obj and obj.mode == "EDIT" else ""
        hint = hint if obj and obj.type == "MESH" else "Select a mesh first"
        return super().poll_message(context) or hint

    def run(self, context: Context) -> None:
        from ....effects.painted_control import CHANNELS
        from ....scene.compositing.stack import effect_nodes, read_step
        from ....scene.painted_control import follow_paint

        follow_paint(context.scene, self.index, polled(context.active_object))
        channel = read_step(effect_nodes(context.scene)[self.index]).values["paint_channel"]
        bpy.ops.object.mode_set(mode="VERTEX_PAINT")
        paint = context.tool_settings.vertex_paint
        paint.unified_paint_settings.color = [channel == each for each in CHANNELS]
        paint.unified_paint_settings.secondary_color = (0, 0, 0)  # so that Ctrl erases
