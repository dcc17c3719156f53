from typing import Any

from ...scene.cameras import add_camera
from .camera_action import ShotEdit, look_through_camera, space_in_use


class AddCamera(ShotEdit):
    """Add a camera that sees what this viewport sees, and shoot with it"""

    bl_idname = "rushing_place.add_camera"
    bl_label = "Add Camera from View"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return super().obstacle(context) if space_in_use(context) else "There is no 3D viewport"

    def act(self, context: Any) -> None:
        add_camera(context.scene, space_in_use(context))
        look_through_camera(context)
