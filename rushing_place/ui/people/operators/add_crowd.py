from bpy.props import IntProperty
from bpy.types import Context

from ....blender.units import metre
from ...common.operator import select_only
from . import PeopleAction, chosen_object


class AddCrowd(PeopleAction):
    """Add mannequins who follow the selected curve, or a new one at the 3D cursor"""

    bl_idname = "rushing_place.add_crowd"
    bl_label = "Add Crowd"
    add_icon = "COMMUNITY"

    count: IntProperty(  # type: ignore[valid-type]
        name="Count", description="How many people there are", default=30, min=1, max=5000
    )

    def run(self, context: Context) -> None:
        from ....scene.people.crowd import add_crowd, is_path

        chosen = chosen_object(context)
        path = chosen if chosen and is_path(chosen) else None
        crowd = add_crowd(context.collection, path, count=self.count)
        crowd.scale = (metre(context.scene),) * 3
        if path is None:
            crowd.location = context.scene.cursor.location
        select_only(context, crowd)
