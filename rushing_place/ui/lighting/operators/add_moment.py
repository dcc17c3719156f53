from bpy.props import IntProperty
from bpy.types import Context

from . import DayEdit


class AddMoment(DayEdit):
    """Give the present hour colours of its own, starting from those that it has now"""

    bl_idname = "rushing_place.add_moment"
    bl_label = "Add Colours for This Hour"

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import add_moment

        add_moment(context.scene)


class RemoveMoment(DayEdit):
    """Drop this hour's colours, and blend between its neighbours"""

    bl_idname = "rushing_place.remove_moment"
    bl_label = "Remove These Colours"

    number: IntProperty(  # type: ignore[valid-type]
        name="Number", description="The number in the names of the moment's properties", default=1
    )

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import remove_moment

        remove_moment(context.scene, self.number)


class GoToMoment(DayEdit):
    """Set the time of day to when these colours show"""

    bl_idname = "rushing_place.go_to_moment"
    bl_label = "Show These Colours"

    number: IntProperty(  # type: ignore[valid-type]
        name="Number", description="The number in the names of the moment's properties", default=1
    )

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import go_to_moment

        go_to_moment(context.scene, self.number)
