from bpy.types import Context

from ....scene.camera.framing import add_camera
from ...common.operator import polled
from .base import ShotEdit, look_through_camera, space_in_use


class AddCamera(ShotEdit):
    """Add a camera that sees what this viewport sees, and shoot with it"""

    bl_idname = "rushing_place.add_camera"
    bl_label = "Add Camera from View"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) if space_in_use(context) else "There is no 3D viewport"

    def run(self, context: Context) -> None:
        add_camera(context.scene, polled(space_in_use(context)))
        look_through_camera(context)
