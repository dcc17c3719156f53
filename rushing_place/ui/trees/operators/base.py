"""What the Trees panel's operators share."""

from typing import TYPE_CHECKING

from bpy.props import StringProperty
from bpy.types import Context

from ...common.operator import BaseOperator, locked
from ...common.preset_operators import ApplyPreset, PresetOperator

if TYPE_CHECKING:
    from ...common.presets import Presets


class WithTrees(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from ..presets import TREES

        return TREES


class ApplySpecies(WithTrees, ApplyPreset):
    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset", description="A tree's name, or the path of its .toml file", default="oak"
    )


class TreeEdit(BaseOperator):
    """It works on the active tree."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.trees.planting import modifier_of

        tree = context.object
        if not modifier_of(tree) or tree.type != "CURVE":
            return "Select a tree first"
        if tree.library or tree.override_library:
            return "The tree is linked. Change it in its own file"
        return locked(context.scene)
