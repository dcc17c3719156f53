"""What the operators on a look share."""

import json
from typing import TYPE_CHECKING

import bpy
from bpy.types import Context, Event, Scene

from ....errors import UserError
from ...common.operator import BaseOperator, locked, polled
from ...common.preset_operators import PresetOperator
from ..hooks import errands

if TYPE_CHECKING:
    from ....messages import Message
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


class Fitting(LookEdit):
    """After a click it starts an errand, and you go on working. A script waits for `run`."""

    def start(self, scene: Scene) -> None:
        raise NotImplementedError

    def invoke(self, context: Context, event: Event) -> set[str]:
        try:
            if reason := lacks_camera(context.scene):
                raise UserError(reason)
            self.start(context.scene)
        except UserError as error:
            self.report({"ERROR"}, str(error))
        # Nothing has changed yet, so there is no undo step to make.
        return {"CANCELLED"}


class FitTaker(BaseOperator):
    """It gives a scene a fit that was worked out in the background, as one step for undo."""

    bl_options = {"UNDO", "INTERNAL"}

    scene: bpy.props.IntProperty(description="The scene's session_uid")  # type: ignore[valid-type]
    message: bpy.props.StringProperty(description="The fit, as JSON")  # type: ignore[valid-type]

    def take(self, scene: Scene, sent: "Message") -> None:
        raise NotImplementedError

    def run(self, context: Context) -> None:
        scene = polled(errands.scene_with(self.scene))
        with context.temp_override(scene=scene):
            self.take(scene, json.loads(self.message))


class EffectEdit(LookEdit):
    """It changes one effect of the scene's look."""

    index: bpy.props.IntProperty(  # type: ignore[valid-type]
        description="The effect's place in the stack, from 1", default=1, options={"HIDDEN"}
    )
