from bpy.types import Context

from ... import live
from ...look import viewport
from ...look.operators.base import ViewportSwitch


class ToggleZoneView(ViewportSwitch):
    """Show the five zones of tone in false colour while you light the scene. Never rendered"""

    bl_idname = "rushing_place.toggle_zone_view"
    bl_label = "Zone View"

    def run(self, context: Context) -> None:
        shadings = viewport.viewports(context)
        turn_on = not all(live.shows_zones(shading) for shading in shadings)
        for shading in shadings:
            viewport.stop_zones(shading)
            if turn_on:
                viewport.start_zones(shading, context.scene)
