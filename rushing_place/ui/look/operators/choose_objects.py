from bpy.props import EnumProperty, IntProperty
from bpy.types import Collection, Context, Object

from . import EffectEdit, LookEdit

_SOURCE = EnumProperty(
    name="Source",
    description="What to add",
    items=[
        ("SELECTION", "Selection", "The selected objects"),
        ("COLLECTION", "Collection", "The active collection, and whatever joins it later"),
    ],
)


def _picked(context: Context, source: str) -> list[Object | Collection]:
    from ....errors import UserError

    if source == "COLLECTION":
        if context.collection == context.scene.collection:
            raise UserError("Click a collection in the Outliner first.")
        return [context.collection]
    if not context.selected_objects:
        raise UserError("Select some objects first.")
    return list(context.selected_objects)


class ChooseObjects(EffectEdit):
    """Add to the objects that this effect's mask is made of, with their children"""

    bl_idname = "rushing_place.choose_objects"
    bl_label = "Choose Objects"

    source: _SOURCE  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ....scene.limiting import change_chosen

        change_chosen(context.scene, self.index, add=_picked(context, self.source))


class DropObject(EffectEdit):
    """Take this out of the effect's mask"""

    bl_idname = "rushing_place.drop_object"
    bl_label = "Remove from Mask"

    entry: IntProperty(  # type: ignore[valid-type]
        name="Entry", description="The place in the mask's list, from 0"
    )

    def run(self, context: Context) -> None:
        from ....scene.limiting import change_chosen

        change_chosen(context.scene, self.index, drop=self.entry)


class GiveOwnValues(EffectEdit):
    """Add a copy of this effect for the selected objects alone, and leave them out of this one"""

    bl_idname = "rushing_place.give_own_values"
    bl_label = "Own Values for Selected"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        nothing = "" if context.selected_objects else "Select some objects first"
        return super().poll_message(context) or nothing

    def run(self, context: Context) -> None:
        from ....scene.limiting import give_own_values

        give_own_values(context.scene, self.index, context.selected_objects)


class ChooseSubject(LookEdit):
    """Add to the look's subject, which gets the heaviest line. Children count"""

    bl_idname = "rushing_place.choose_subject"
    bl_label = "Choose Subject"

    source: _SOURCE  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ....scene.subject import change_subject

        change_subject(context.scene, add=_picked(context, self.source))


class DropSubject(LookEdit):
    """Take this out of the look's subject"""

    bl_idname = "rushing_place.drop_subject"
    bl_label = "Remove from Subject"

    entry: IntProperty(  # type: ignore[valid-type]
        name="Entry", description="The place in the subject's list, from 0"
    )

    def run(self, context: Context) -> None:
        from ....scene.subject import change_subject

        change_subject(context.scene, drop=self.entry)
