from typing import Any

from ...scene import originals
from .. import viewport
from .action import Action, lacks_look, locked


class RemoveLook(Action):
    """Take the look away, and give back the scene's nodes, passes and colour settings"""

    bl_idname = "rushing_place.remove_look"
    bl_label = "Remove Look"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        # A look whose nodes were deleted by hand still has settings to give back.
        has_remains = originals.is_held(context.scene, originals.LOOK)
        return locked(context.scene) or ("" if has_remains else lacks_look(context.scene))

    def act(self, context: Any) -> None:
        from ...scene.look import remove_look

        remove_look(context.scene)
        for shading in viewport.viewports(context):
            viewport.restore_shading(shading)
