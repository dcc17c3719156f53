from bpy.props import FloatProperty
from bpy.types import Context

from ....scene.camera.framing import set_aspect
from .base import ShotEdit


class SetAspect(ShotEdit):
    """Give the frame this shape, for every camera. Its longer side keeps its pixels"""

    bl_idname = "rushing_place.set_aspect"
    bl_label = "Set Aspect"

    ratio: FloatProperty(  # type: ignore[valid-type]
        name="Ratio", description="Width over height", default=16 / 9, min=0.1, max=10
    )

    def run(self, context: Context) -> None:
        set_aspect(context.scene, self.ratio)
