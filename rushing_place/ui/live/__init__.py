"""Live Preview, Zone View and playblasts: the look as shaders, on what a viewport draws.

This module holds the switches and Blender's hooks. The rest loads when a preview is first drawn.
"""

import sys
from typing import Any

import bpy
from bpy.types import Context, Scene, SpaceView3D, View3DShading

from ..common.handlers import Handlers

SWITCH = "rushing_place_live"
ZONES = "rushing_place_zones"

_draw_handles: list[Any] = []
_previews: Any = None
_handlers = Handlers()


def is_on(shading: View3DShading) -> bool:
    return getattr(shading, SWITCH)


def switch(shading: View3DShading, on: bool) -> None:
    setattr(shading, SWITCH, on)


def shows_zones(shading: View3DShading) -> bool:
    return getattr(shading, ZONES)


def switch_zones(shading: View3DShading, on: bool) -> None:
    setattr(shading, ZONES, on)


def draws_with_eevee(shading: View3DShading, scene: Scene) -> bool:
    is_rendered = shading.type == "RENDERED" and scene.render.engine == "BLENDER_EEVEE"
    return is_rendered or shading.type == "MATERIAL"


def why_paused(space: SpaceView3D, view: Any, scene: Scene) -> str:
    """Why a viewport that is switched on is not drawn over, or nothing."""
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


def _is_wanted(context: Context) -> bool:
    from ..look.hooks.picker import look_name

    space = context.space_data
    return (
        (is_on(space.shading) or shows_zones(space.shading))
        and not why_paused(space, context.region_data, context.scene)
        and bool(look_name(context.scene))
    )


def _before_scene() -> None:
    global _previews
    if _is_wanted(bpy.context):
        from .previews import Previews

        _previews = _previews or Previews()
        _previews.note_framebuffer()
    elif _previews:
        _previews.drop(bpy.context.region)


def _after_overlays() -> None:
    if _previews and _is_wanted(bpy.context):
        try:
            _previews.draw(bpy.context)
        except Exception as error:  # Drivers fail in many ways, and would on every redraw.
            _give_up(error)


def _give_up(error: Exception) -> None:
    _forget()
    for screen in bpy.data.screens:
        for space in (space for area in screen.areas for space in area.spaces):
            if space.type == "VIEW_3D":
                switch(space.shading, False)  # type: ignore[attr-defined]
                switch_zones(space.shading, False)  # type: ignore[attr-defined]
    reason = (str(error).strip() or type(error).__name__).splitlines()[0]
    text = f"Live Preview failed and is now off: {reason}"
    print(text, file=sys.stderr, flush=True)

    def tell() -> None:
        manager: Any = bpy.context.window_manager
        context: Any = bpy.context
        with context.temp_override(window=manager.windows[0]):
            manager.popup_menu(lambda menu, _: menu.layout.label(text=text), icon="ERROR")

    # Nothing may open while a viewport is being drawn.
    bpy.app.timers.register(tell)


@_handlers.on("depsgraph_update_post", "frame_change_post", "undo_post", "redo_post")
def _scene_changed(*_: object) -> None:
    if _previews:
        _previews.changes += 1


@_handlers.on("load_pre", "exit_pre")
def _forget(*_: object) -> None:
    global _previews
    _previews = None


def _redraw_viewports() -> None:
    manager: Any = bpy.context.window_manager
    for area in (area for window in manager.windows for area in window.screen.areas):
        if area.type == "VIEW_3D":
            area.tag_redraw()


def register() -> None:
    for name, label in ((SWITCH, "Live Preview"), (ZONES, "Zone View")):
        toggle = bpy.props.BoolProperty(
            name=label, update=lambda _, __: _redraw_viewports(), options=set()
        )
        setattr(bpy.types.View3DShading, name, toggle)
    for draw, moment in ((_before_scene, "PRE_VIEW"), (_after_overlays, "POST_PIXEL")):
        _draw_handles.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", moment))
    _handlers.register()


def unregister() -> None:
    _handlers.unregister()
    while _draw_handles:
        bpy.types.SpaceView3D.draw_handler_remove(_draw_handles.pop(), "WINDOW")
    for name in (SWITCH, ZONES):
        delattr(bpy.types.View3DShading, name)
    _forget()
    _redraw_viewports()
