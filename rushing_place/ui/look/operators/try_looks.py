import bpy
from bpy.types import Context

from ...common.operator import BaseOperator
from ..hooks import errands
from ..panel import GalleryPopover
from . import lacks_camera


class ShowLooks(BaseOperator):
    """Choose another look from pictures of them all"""

    bl_idname = "rushing_place.show_looks"
    bl_label = "All Looks"
    bl_options = {"INTERNAL"}
    is_of_sidebar = True

    def run(self, context: Context) -> None:
        # Left open after a choice, it would hide the viewport and take the keyboard.
        bpy.ops.wm.call_panel(name=GalleryPopover.bl_idname, keep_open=False)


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
