from bpy.types import Context

from .base import LookEdit


class FixColour(LookEdit):
    """Put back the colour settings that keep ink exact. Set exposure under Tone instead"""

    bl_idname = "rushing_place.fix_colour"
    bl_label = "Fix Colour Settings"

    def run(self, context: Context) -> None:
        from ....scene.look import fix_disturbances

        fix_disturbances(context.scene)
