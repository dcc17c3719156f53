from bpy.types import Context

from .. import viewport
from .base import ViewportSwitch


class TogglePreview(ViewportSwitch):
    """Switch this viewport to the scene's own lights and compositor. Closest to the render"""

    bl_idname = "rushing_place.toggle_preview"
    bl_label = "Render Preview"

    def run(self, context: Context) -> None:
        shadings = viewport.viewports(context)
        is_on = all(viewport.is_previewing(shading, context.scene) for shading in shadings)
        for shading in shadings:
            if is_on:
                viewport.stop_preview(shading, context.scene)
            else:
                viewport.start_preview(shading)
