from typing import TYPE_CHECKING

from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty
from bpy.types import Context, Event

from ....errors import UserError
from ...common.operator import polled
from . import CanvasAction, current_canvas

if TYPE_CHECKING:
    from ....scene.canvas.strokes import Stroke


class PaintCanvas(CanvasAction):
    """Paint the canvas on whatever is under the cursor"""

    bl_idname = "rushing_place.paint_canvas"
    bl_label = "Paint Canvas"
    bl_options = {"UNDO", "BLOCKING"}

    location: FloatVectorProperty(  # type: ignore[valid-type]
        name="Location", description="Where a script's dab goes", options={"SKIP_SAVE"}
    )
    invert: BoolProperty(  # type: ignore[valid-type]
        name="Invert", description="Swap painting and erasing", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        context.view_layer.update()
        stroke = self._new_stroke(context)
        stroke.reach(self.location)
        if not stroke.dabs:
            raise UserError("That is outside the canvas's box.")
        stroke.finish()

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ..brush import Drag

        if context.region_data is None:
            return self.execute(context)
        try:
            self.stroke = self._new_stroke(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self._drag = Drag(self.stroke)
        if "RUNNING_MODAL" in (result := self._go_on(context, event)):
            context.window_manager.modal_handler_add(self)
        return result

    def modal(self, context: Context, event: Event) -> set[str]:
        if event.type in {"ESC", "RIGHTMOUSE"}:
            self.stroke.abandon()
            context.area.tag_redraw()
            return {"CANCELLED"}
        if event.type == "LEFTMOUSE" and event.value == "RELEASE":
            return self._finish()
        return self._go_on(context, event) if event.type == "MOUSEMOVE" else {"RUNNING_MODAL"}

    def _new_stroke(self, context: Context) -> "Stroke":
        from ....scene.canvas.strokes import Stroke

        brush = context.scene.rp_canvas
        is_erasing = (brush.action == "ERASE") != self.invert
        return Stroke(polled(current_canvas(context)), brush.radius, brush.softness, is_erasing)

    def _go_on(self, context: Context, event: Event) -> set[str]:
        try:
            self._drag.move_to(context, (event.mouse_region_x, event.mouse_region_y))
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return self._finish() if self.stroke.dabs else {"CANCELLED"}
        self.stroke.show()
        context.area.tag_redraw()
        return {"RUNNING_MODAL"}

    def _finish(self) -> set[str]:
        if not self.stroke.dabs:
            self.report({"WARNING"}, "The cursor met no surface inside the canvas's box")
            return {"CANCELLED"}
        self.stroke.finish()
        return {"FINISHED"}


class ResizeCanvasBrush(CanvasAction):
    """Make the canvas's brush larger or smaller"""

    bl_idname = "rushing_place.resize_canvas_brush"
    bl_label = "Resize Canvas Brush"
    bl_options = {"INTERNAL"}

    factor: FloatProperty(  # type: ignore[valid-type]
        name="Factor", description="What to multiply the radius by", default=1.2, min=0.1
    )

    def run(self, context: Context) -> None:
        context.scene.rp_canvas.radius *= self.factor
