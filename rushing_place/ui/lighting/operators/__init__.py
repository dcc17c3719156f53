"""What the Lighting panel's operators share."""

from typing import TYPE_CHECKING

from bpy.types import Context

from ....blender.names import RP_HAS_DAY
from ...common.operator import BaseOperator, locked
from ...common.preset_operators import PresetOperator

if TYPE_CHECKING:
    from ...common.presets import Presets


class WithDays(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from ..presets import DAYS

        return DAYS


class LightingAction(BaseOperator):
    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.scene.library:
            return "The scene is linked. Light it in its own file"
        return locked(context.scene)


class DayEdit(LightingAction):
    @classmethod
    def poll_message(cls, context: Context) -> str:
        has_day = RP_HAS_DAY in context.scene
        return super().poll_message(context) or ("" if has_day else "The scene has no time of day")
