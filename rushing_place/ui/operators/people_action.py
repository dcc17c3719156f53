"""What the operators of the People panel share."""

from typing import Any

from .action import Action, locked


class PeopleAction(Action):
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def obstacle(cls, context: Any) -> str:
        if context.scene.library or (context.collection and not context.collection.is_editable):
            return "The active collection is linked. Choose one of this file's own"
        is_editing = context.mode not in {"OBJECT", "POSE"}
        return locked(context.scene) or ("Go to Object Mode first" if is_editing else "")


class MannequinAction(PeopleAction):
    @classmethod
    def obstacle(cls, context: Any) -> str:
        if (rig := active_mannequin(context)) is None:
            return "Select a mannequin first"
        return super().obstacle(context) if rig.is_editable else "The mannequin is linked"


def active_mannequin(context: Any) -> Any:
    from ...scene.people.skeleton import mannequin_of

    return mannequin_of(context.view_layer.objects.active)


def chosen_object(context: Any) -> Any:
    """The active object, if it is selected."""
    obj = context.view_layer.objects.active
    return obj if obj and obj.select_get() else None
