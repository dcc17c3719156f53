from bpy.types import Context

from ... import live
from ...look import viewport
from ...look.operators.base import ViewportSwitch


class ToggleLivePreview(ViewportSwitch):
    """Draw the look over this viewport's own Solid or Material shading. Quick, for animating"""

    bl_idname = "rushing_place.toggle_live_preview"
    bl_label = "Live Preview"

    def run(self, context: Context) -> None:
        shadings = viewport.viewports(context)
        turn_on = not all(live.is_on(shading) for shading in shadings)
        for shading in shadings:
            if turn_on:
                viewport.stop_zones(shading)
                viewport.stop_preview(shading, context.scene)
                if shading.type not in ("SOLID", "MATERIAL"):
                    shading.type = "SOLID"
            live.switch(shading, turn_on)
