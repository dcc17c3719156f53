from typing import Any

from .. import viewport
from .action import ViewportSwitch


class TogglePreview(ViewportSwitch):
    """Switch this viewport to the scene's own lights and compositor. Closest to the render"""

    bl_idname = "rushing_place.toggle_preview"
    bl_label = "Render Preview"

    def act(self, context: Any) -> None:
        shadings = viewport.viewports(context)
        is_on = all(viewport.is_previewing(shading, context.scene) for shading in shadings)
        for shading in shadings:
            if is_on:
                viewport.stop_preview(shading, context.scene)
            else:
                viewport.start_preview(shading)
