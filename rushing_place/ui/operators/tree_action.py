"""What the Trees panel's operators share."""

from typing import Any

from bpy.props import StringProperty

from .action import Action, locked


def preset_property() -> Any:
    return StringProperty(
        name="Preset", description="A tree's name, or the path of its .toml file", default="oak"
    )


def select_only(context: Any, thing: Any) -> None:
    for each in context.selected_objects:
        each.select_set(False)
    # In an excluded collection it is not part of the view layer.
    context.view_layer.update()
    if thing in context.view_layer.objects.values():
        thing.select_set(True)
        context.view_layer.objects.active = thing


class Planting(Action):
    """An action that adds objects."""

    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def obstacle(cls, context: Any) -> str:
        if (
            context.scene.library
            or context.collection.library
            or context.collection.override_library
        ):
            return "The active collection is linked. Choose another"
        return locked(context.scene) or ("" if context.mode == "OBJECT" else "Go to Object Mode")


class TreeEdit(Action):
    """An action on the active tree."""

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ...scene.trees.planting import modifier_of

        tree = context.object
        if not modifier_of(tree) or tree.type != "CURVE":
            return "Select a tree first"
        if tree.library or tree.override_library:
            return "The tree is linked. Change it in its own file"
        return locked(context.scene)
