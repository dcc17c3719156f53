"""What the Trees panel's operators share."""

from typing import Any

from bpy.props import StringProperty
from bpy.types import Context, OperatorProperties

from ...common.operator import BaseOperator, locked


def preset_property() -> Any:
    return StringProperty(
        name="Preset", description="A tree's name, or the path of its .toml file", default="oak"
    )


class SpeciesTip:
    """For a button that names a species, whose tooltip is then the species' own."""

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        from ...common.preset_kinds import TREES

        species = properties.is_property_set("preset") and TREES.called(properties.preset)
        return species.description if species else ""


class TreeEdit(BaseOperator):
    """An action on the active tree."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.trees.planting import modifier_of

        tree = context.object
        if not modifier_of(tree) or tree.type != "CURVE":
            return "Select a tree first"
        if tree.library or tree.override_library:
            return "The tree is linked. Change it in its own file"
        return locked(context.scene)
