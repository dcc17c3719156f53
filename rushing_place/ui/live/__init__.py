"""Live Preview, Zone View and playblasts: the look as shaders, on what a viewport draws.

This module holds each viewport's switches. The shaders load when a preview is first drawn.
"""

from bpy.types import RegionView3D, Scene, Space, View3DShading

from ...blender.names import LIVE_PREVIEW, ZONE_VIEW


def is_on(shading: View3DShading) -> bool:
    return getattr(shading, LIVE_PREVIEW)


def switch(shading: View3DShading, on: bool) -> None:
    setattr(shading, LIVE_PREVIEW, on)


def shows_zones(shading: View3DShading) -> bool:
    return getattr(shading, ZONE_VIEW)


def switch_zones(shading: View3DShading, on: bool) -> None:
    setattr(shading, ZONE_VIEW, on)


def draws_with_eevee(shading: View3DShading, scene: Scene) -> bool:
    is_rendered = shading.type == "RENDERED" and scene.render.engine == "BLENDER_EEVEE"
    return is_rendered or shading.type == "MATERIAL"


def why_paused(space: Space, view: RegionView3D, scene: Scene) -> str:
    """Why this viewport shows no preview although one is switched on. Empty if it does."""
    shading = space.shading
    if shows_zones(shading):
        # Cycles' viewport cannot be drawn off screen, and Solid has none of the lights.
        if not draws_with_eevee(shading, scene):
            return "Needs Material shading"
    elif shading.type not in ("SOLID", "MATERIAL"):
        return "Needs Solid or Material shading"
    if shading.type == "SOLID":
        return "Paused in X-ray" if shading.show_xray else ""
    composited = ("ALWAYS", "CAMERA") if view.view_perspective == "CAMERA" else ("ALWAYS",)
    return "The compositor shows the look" if shading.use_compositor in composited else ""
