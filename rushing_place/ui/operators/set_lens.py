from typing import Any

from bpy.props import FloatProperty

from .camera_action import ShotEdit, lens_locked


class SetLens(ShotEdit):
    """Fit a lens of this focal length, in millimetres. Shorter lenses see wider"""

    bl_idname = "rushing_place.set_lens"
    bl_label = "Set Lens"

    millimetres: FloatProperty(  # type: ignore[valid-type]
        name="Focal Length", description="In millimetres", default=50, min=1
    )

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return super().obstacle(context) or lens_locked(context.scene)

    def act(self, context: Any) -> None:
        context.scene.camera.data.lens = self.millimetres
