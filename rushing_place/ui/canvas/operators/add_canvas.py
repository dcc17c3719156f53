from bpy.props import FloatProperty, IntProperty
from bpy.types import Context, Event

from ....scene.canvas import RESOLUTION
from ...common.operator import BaseOperator, polled
from . import CanvasAction, canvas_locked, current_canvas

_RESOLUTION = IntProperty(
    name="Resolution",
    description="Cells along the box's longest side",
    default=RESOLUTION,
    min=8,
    soft_max=256,
    max=2048,
)


class AddCanvas(BaseOperator):
    """Add a box in which the world can be painted, around the selected objects"""

    bl_idname = "rushing_place.add_canvas"
    bl_label = "Add Canvas"
    bl_options = {"REGISTER", "UNDO"}
    add_icon = "BRUSH_DATA"

    size: FloatProperty(  # type: ignore[valid-type]
        name="Size",
        description="The box's width. At 0 it fits the selection, or is 20 m if there is none",
        min=0,
        max=1e5,
        subtype="DISTANCE",
    )
    resolution: _RESOLUTION  # type: ignore[valid-type]

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return canvas_locked(context)

    def run(self, context: Context) -> None:
        from ....scene.canvas.box import add_canvas, box_size
        from ....scene.canvas.paintable import can_be_paintable

        context.view_layer.update()
        around = filter(can_be_paintable, context.selected_objects)
        canvas = add_canvas(context.scene, around, self.size, self.resolution)
        context.scene.rp_canvas.canvas = canvas
        context.scene.rp_canvas.radius = box_size(canvas).max() / 16
        # The selection stays, since making it paintable comes next.
        canvas.select_set(True)
        context.view_layer.objects.active = canvas


class SetCanvasResolution(CanvasAction):
    """Paint every stroke again, in finer or coarser cells"""

    bl_idname = "rushing_place.set_canvas_resolution"
    bl_label = "Canvas Resolution"

    resolution: _RESOLUTION  # type: ignore[valid-type]

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ....scene.canvas.box import resolution_of

        self.resolution = resolution_of(polled(current_canvas(context)))
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: Context) -> None:
        from ....scene.canvas.box import set_resolution

        context.view_layer.update()
        set_resolution(polled(current_canvas(context)), self.resolution)


class ClearCanvas(CanvasAction):
    """Remove all of this canvas's paint and trails"""

    bl_idname = "rushing_place.clear_canvas"
    bl_label = "Clear Paint"

    def run(self, context: Context) -> None:
        from ....scene.canvas.strokes import clear

        clear(polled(current_canvas(context)))
