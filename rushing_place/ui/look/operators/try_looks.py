from bpy.types import Context

from ...common.operator import BaseOperator
from ..hooks import errands
from . import lacks_camera


class TryLooks(BaseOperator):
    """Render this frame once, small, and show it on every look's thumbnail. You go on working"""

    bl_idname = "rushing_place.try_looks"
    bl_label = "Try All on My Shot"
    bl_options = set()
    is_of_sidebar = True

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.scene.library:
            return "The scene is linked. Choose its look in its own file"
        return lacks_camera(context.scene)

    def run(self, context: Context) -> None:
        from ..choosing import start_trial

        start_trial(context.scene)


class StopTrying(BaseOperator):
    """Stop trying looks on the shot"""

    bl_idname = "rushing_place.stop_trying"
    bl_label = "Stop Trying Looks"
    bl_options = {"INTERNAL"}
    is_of_sidebar = True

    def run(self, context: Context) -> None:
        errands.stop(errands.TRIAL, context.scene)
