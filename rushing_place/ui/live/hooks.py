"""Drawing Live Preview and Zone View whenever Blender draws a viewport that has one on."""

import sys
from typing import TYPE_CHECKING

import bpy
from bpy.types import Context

from ...blender.names import LIVE_PREVIEW, ZONE_VIEW
from ..common.handlers import Handlers
from ..look.hooks.picker import look_name
from . import is_on, shows_zones, switch, switch_zones, why_paused

if TYPE_CHECKING:
    from .previews import Previews

_draw_handles: list[object] = []
_previews: "Previews | None" = None
_handlers = Handlers()


def _is_wanted(context: Context) -> bool:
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
        except Exception as error:  # Graphics drivers fail in many ways, and on every redraw.
            _give_up(error)


def _give_up(error: Exception) -> None:
    from ..common.layout import show_message

    _forget()
    for screen in bpy.data.screens:
        for space in (space for area in screen.areas for space in area.spaces):
            if space.type == "VIEW_3D":
                switch(space.shading, False)
                switch_zones(space.shading, False)
    reason = (str(error).strip() or type(error).__name__).splitlines()[0]
    text = f"Live Preview failed and is now off: {reason}"
    print(text, file=sys.stderr, flush=True)

    # No pop-up may open while a viewport is being drawn.
    _handlers.later(lambda: show_message(text, "ERROR"), 0)


@_handlers.on("depsgraph_update_post", "frame_change_post", "undo_post", "redo_post")
def _scene_changed(*_: object) -> None:
    if _previews:
        _previews.changes += 1


@_handlers.on("load_pre", "exit_pre")
def _forget(*_: object) -> None:
    global _previews
    _previews = None


def _redraw_viewports() -> None:
    manager = bpy.context.window_manager
    for area in (area for window in manager.windows for area in window.screen.areas):
        if area.type == "VIEW_3D":
            area.tag_redraw()


def register() -> None:
    for name, label in ((LIVE_PREVIEW, "Live Preview"), (ZONE_VIEW, "Zone View")):
        toggle = bpy.props.BoolProperty(
            name=label, update=lambda _, __: _redraw_viewports(), options=set()
        )
        setattr(bpy.types.View3DShading, name, toggle)
    for draw, moment in ((_before_scene, "PRE_VIEW"), (_after_overlays, "POST_PIXEL")):
        _draw_handles.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", moment))


def unregister() -> None:
    while _draw_handles:
        bpy.types.SpaceView3D.draw_handler_remove(_draw_handles.pop(), "WINDOW")
    for name in (LIVE_PREVIEW, ZONE_VIEW):
        delattr(bpy.types.View3DShading, name)
    _forget()
    _redraw_viewports()
