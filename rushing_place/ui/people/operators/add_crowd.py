from bpy.props import IntProperty
from bpy.types import Context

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
        from ....scene.people.crowd import PATH_TYPES, add_crowd

        chosen = chosen_object(context)
        path = chosen if chosen and chosen.type in PATH_TYPES else None
        crowd = add_crowd(context.collection, path, count=self.count)
        if path is None:
            crowd.location = context.scene.cursor.location
        select_only(context, crowd)
