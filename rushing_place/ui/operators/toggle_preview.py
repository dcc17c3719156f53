from typing import Any

from .. import viewport
from .action import Action, lacks_look


class TogglePreview(Action):
    """Show the look in this viewport, under the scene's own lights"""

    bl_idname = "rushing_place.toggle_preview"
    bl_label = "Viewport Preview"
    bl_options = set()

    @classmethod
    def obstacle(cls, context: Any) -> str:
        if not viewport.viewports(context):
            return "There is no 3D viewport on screen"
        return lacks_look(context.scene)

    def act(self, context: Any) -> None:
        shadings = viewport.viewports(context)
        is_on = all(viewport.is_previewing(shading, context.scene) for shading in shadings)
        for shading in shadings:
            if is_on:
                viewport.stop_preview(shading, context.scene)
            else:
                viewport.start_preview(shading)
