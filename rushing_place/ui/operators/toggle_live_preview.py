from typing import Any

from .. import live, viewport
from .action import Action, lacks_look


class ToggleLivePreview(Action):
    """Draw the look over this viewport's own Solid or Material shading. Quick, for animating"""

    bl_idname = "rushing_place.toggle_live_preview"
    bl_label = "Live Preview"
    bl_options = set()

    @classmethod
    def obstacle(cls, context: Any) -> str:
        if not viewport.viewports(context):
            return "There is no 3D viewport on screen"
        return lacks_look(context.scene)

    def act(self, context: Any) -> None:
        shadings = viewport.viewports(context)
        turn_on = not all(live.is_on(shading) for shading in shadings)
        for shading in shadings:
            if turn_on:
                viewport.stop_preview(shading, context.scene)
                if shading.type not in ("SOLID", "MATERIAL"):
                    shading.type = "SOLID"
            live.switch(shading, turn_on)
