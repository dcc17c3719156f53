from bpy.types import Context

from ....blender import originals
from ...common.operator import BaseOperator, locked
from .. import viewport
from .base import lacks_look


class RemoveLook(BaseOperator):
    """Take the look away, and give back the scene's nodes, passes and colour settings"""

    bl_idname = "rushing_place.remove_look"
    bl_label = "Remove Look"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        # A look whose nodes were deleted by hand still has settings to give back.
        has_remains = originals.held_paths(context.scene, originals.LOOK)
        return locked(context.scene) or ("" if has_remains else lacks_look(context.scene))

    def run(self, context: Context) -> None:
        from ....scene.look import remove_look

        remove_look(context.scene)
        for shading in viewport.viewports(context):
            viewport.restore_shading(shading)
