"""What the operators that add objects share."""

from bpy.types import Context, Object

from .operator import BaseOperator, locked


class Adding(BaseOperator):
    """The base of operators that add objects."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if (
            context.scene.library
            or context.collection.library
            or context.collection.override_library
        ):
            return "The active collection is linked. Choose another"
        hint = "" if context.mode == "OBJECT" else "Go to Object Mode first"
        return locked(context.scene) or hint


def select_only(context: Context, obj: Object) -> None:
    # In an excluded collection it is not part of the view layer.
    context.view_layer.update()
    if context.mode == "OBJECT" and obj in context.view_layer.objects.values():
        for each in context.selected_objects:
            each.select_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj
