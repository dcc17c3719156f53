"""Showing the look in 3D viewports, through Blender's viewport compositor."""

import bpy
import gpu
from bpy.types import Context, Scene, View3DShading

from ...blender.names import LIVE_PREVIEW
from ...blender.originals import hold, release
from .. import live
from .hooks.shading import originals_of

# Material Preview is EEVEE whatever the scene's engine is.
_PREVIEW: dict[str, str | bool] = {
    "shading.type": "MATERIAL",
    "shading.use_scene_lights": True,
    "shading.use_scene_world": True,
    "shading.use_compositor": "ALWAYS",
}


def viewports(context: Context) -> list[View3DShading]:
    """The shading of the viewport in use or, from another editor, of every one on screen."""
    if context.area and context.area.type == "VIEW_3D":
        return [context.area.spaces.active.shading]
    areas = context.screen.areas if context.screen else ()
    return [area.spaces.active.shading for area in areas if area.type == "VIEW_3D"]


def is_previewing(shading: View3DShading, scene: Scene) -> bool:
    # Of the engines, only EEVEE gives a viewport the depth and normals that outlines need.
    return live.draws_with_eevee(shading, scene) and shading.use_compositor != "DISABLED"


def is_drawn_in_software() -> bool:
    """Then the preview holds the window up for minutes, so it waits to be asked for."""
    return not bpy.app.background and gpu.platform.device_type_get() == "SOFTWARE"


def start_preview(shading: View3DShading) -> None:
    stop_zones(shading)
    live.switch(shading, False)
    hold(originals_of(shading), "preview", _PREVIEW)


def restore_shading(shading: View3DShading) -> None:
    release(originals_of(shading), "preview")


def stop_preview(shading: View3DShading, scene: Scene) -> None:
    restore_shading(shading)
    if is_previewing(shading, scene):
        shading.use_compositor = "DISABLED"


def start_zones(shading: View3DShading, scene: Scene) -> None:
    """Zones need the scene's own light, before the compositor has put the look on it."""
    if not is_previewing(shading, scene):
        # The user may have left the preview by Blender's buttons. It must not return afterwards.
        restore_shading(shading)
    wanted = {**_PREVIEW, "shading.use_compositor": "DISABLED", f"shading.{LIVE_PREVIEW}": False}
    if shading.type == "RENDERED" and live.draws_with_eevee(shading, scene):
        del wanted["shading.type"]
    hold(originals_of(shading), "zones", wanted)
    live.switch_zones(shading, True)


def stop_zones(shading: View3DShading) -> None:
    live.switch_zones(shading, False)
    release(originals_of(shading), "zones")
