from bpy.props import FloatProperty
from bpy.types import Context

from .base import ShotEdit, lens_locked


class SetLens(ShotEdit):
    """Fit a lens of this focal length, in millimetres. Shorter lenses see wider"""

    bl_idname = "rushing_place.set_lens"
    bl_label = "Set Lens"

    millimetres: FloatProperty(  # type: ignore[valid-type]
        name="Focal Length", description="In millimetres", default=50, min=1
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or lens_locked(context.scene)

    def run(self, context: Context) -> None:
        context.scene.camera.data.lens = self.millimetres
