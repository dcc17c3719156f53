from typing import Any

from bpy.props import FloatProperty

from ...scene.cameras import set_aspect
from .camera_action import ShotEdit


class SetAspect(ShotEdit):
    """Give the frame this shape, for every camera. Its longer side keeps its pixels"""

    bl_idname = "rushing_place.set_aspect"
    bl_label = "Set Aspect"

    ratio: FloatProperty(  # type: ignore[valid-type]
        name="Ratio", description="Width over height", default=16 / 9, min=0.1, max=10
    )

    def act(self, context: Any) -> None:
        set_aspect(context.scene, self.ratio)
