from bpy.props import IntProperty, StringProperty
from bpy.types import Context, Event

from ....errors import UserError
from ...common.operator import polled
from . import CanvasAction, current_canvas, named


class RecordTrail(CanvasAction):
    """Paint wherever this object goes, as it goes. Record again after changing its animation"""

    bl_idname = "rushing_place.record_trail"
    bl_label = "Record Trail"

    brush: StringProperty(  # type: ignore[valid-type]
        name="Brush", description="The animated object", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        from ....scene.canvas.trails import record_trail

        scene, chosen = context.scene, context.scene.rp_canvas
        if (brush := named(scene.objects, "object", self.brush, chosen.brush)) is None:
            raise UserError("Choose the object that paints first.")
        canvas = polled(current_canvas(context))
        if outside := record_trail(scene, canvas, brush, chosen.reach, chosen.softness):
            self.report({"WARNING"}, f"{brush.name} is outside the box on {outside} frames")


class RemoveTrail(CanvasAction):
    """Remove this trail, and keep all other paint"""

    bl_idname = "rushing_place.remove_trail"
    bl_label = "Remove Trail"

    number: IntProperty(name="Number", description="Which trail")  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ....scene.canvas.trails import remove_trail

        remove_trail(polled(current_canvas(context)), self.number)


class FollowWithCanvas(CanvasAction):
    """Recentre the box whenever an object nears its edge. Paint stays where it was made"""

    bl_idname = "rushing_place.follow_with_canvas"
    bl_label = "Follow"

    target: StringProperty(  # type: ignore[valid-type]
        name="Target", description="The object to follow, or none to stop", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Context, event: Event) -> set[str]:
        if self.properties.is_property_set("target"):
            return self.execute(context)
        return context.window_manager.invoke_props_dialog(self, title="Follow an Object")

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.prop_search(self, "target", context.scene, "objects", text="")

    def run(self, context: Context) -> None:
        from ....scene.canvas.box import follow

        context.view_layer.update()
        follow(
            polled(current_canvas(context)),
            named(context.scene.objects, "object", self.target, None),
        )
