"""What the operators of the People panel share."""

from bpy.types import Context, Object

from ...common.operator import BaseOperator, locked


class PeopleAction(BaseOperator):
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.scene.library or (context.collection and not context.collection.is_editable):
            return "The active collection is linked. Choose one of this file's own"
        is_editing = context.mode not in {"OBJECT", "POSE"}
        return locked(context.scene) or ("Go to Object Mode first" if is_editing else "")


class MannequinAction(PeopleAction):
    @classmethod
    def poll_message(cls, context: Context) -> str:
        if (rig := active_mannequin(context)) is None:
            return "Select a mannequin first"
        return super().poll_message(context) if rig.is_editable else "The mannequin is linked"


def active_mannequin(context: Context) -> Object | None:
    from ....scene.people.skeleton import mannequin_of

    return mannequin_of(context.view_layer.objects.active)


def chosen_object(context: Context) -> Object | None:
    """The active object, if it is selected."""
    obj = context.view_layer.objects.active
    return obj if obj and obj.select_get() else None
