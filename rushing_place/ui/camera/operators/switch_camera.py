from bpy.props import StringProperty
from bpy.types import Context

from ....scene.camera.framing import switch_camera
from .base import ShotEdit, look_through_camera


class SwitchCamera(ShotEdit):
    """Shoot with this camera, and look through it"""

    bl_idname = "rushing_place.switch_camera"
    bl_label = "Switch Camera"

    name: StringProperty(name="Camera", description="The camera's name")  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        switch_camera(context.scene, self.name)
        look_through_camera(context)
