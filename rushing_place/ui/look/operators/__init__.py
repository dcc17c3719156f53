"""What the operators on a look share."""

from typing import TYPE_CHECKING

import bpy
from bpy.types import Context, Scene

from ...common.operator import BaseOperator, locked
from ...common.preset_operators import PresetOperator

if TYPE_CHECKING:
    from ...common.presets import Presets


def lacks_look(scene: Scene) -> str:
    from ....scene.look import has_look

    return "" if has_look(scene) else "The scene has no look. Choose a preset first"


def lacks_camera(scene: Scene) -> str:
    has_one = scene.camera or any(marker.camera for marker in scene.timeline_markers)
    return "" if has_one else "The scene has no camera"


class WithLooks(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from ..presets import LOOKS

        return LOOKS


class ViewportSwitch(BaseOperator):
    """It changes how viewports show the look, and makes no undo step."""

    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from .. import viewport

        if not viewport.viewports(context):
            return "There is no 3D viewport on screen"
        return lacks_look(context.scene)


class LookEdit(BaseOperator):
    """It changes the scene's look."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene) or lacks_look(context.scene)


class EffectEdit(LookEdit):
    """It changes one effect of the scene's look."""

    index: bpy.props.IntProperty(  # type: ignore[valid-type]
        description="The effect's place in the stack, from 1", default=1, options={"HIDDEN"}
    )
