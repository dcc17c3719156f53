"""Every viewport's Live Preview, and when each must be painted again."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import bpy
import gpu
from bpy.types import Context, Region, SpaceView3D
from gpu.types import GPUFrameBuffer, GPUTexture

from ...scene.look import read_look
from . import shows_zones
from .capture import Viewport, background_colours
from .framing import on_screen
from .legend import Legend
from .painter import Painter, Shaders
from .screen import Screen
from .zones import zone_look

_REST = 0.3  # seconds without a change, after which EEVEE takes all its samples


@dataclass
class _Preview:
    painter: Painter
    frame: GPUTexture = field(init=False)
    shares: Sequence[float] = ()
    state: object = None
    rough_since: float | None = None

    @property
    def has_rested(self) -> bool:
        return self.rough_since is not None and time.monotonic() - self.rough_since >= _REST


class Previews:
    """Holds no Blender data, which could be freed. It is dropped when a file is loaded."""

    def __init__(self) -> None:
        self.changes = 0
        self._by_region: dict[int, _Preview] = {}
        self._scene_layer: GPUFrameBuffer | None = None

    @cached_property
    def _shaders(self) -> Shaders:
        return Shaders()

    @cached_property
    def _screen(self) -> Screen:
        return Screen()

    @cached_property
    def _legend(self) -> Legend:
        return Legend()

    def note_framebuffer(self) -> None:
        """Call before the scene is drawn: only then is its layer the active one."""
        self._scene_layer = gpu.state.active_framebuffer_get()

    def drop(self, region: Region) -> None:
        self._by_region.pop(region.as_pointer(), None)

    def draw(self, context: Context) -> None:
        scene_layer, self._scene_layer = self._scene_layer, None
        if scene_layer is None:
            return
        space, region = cast(SpaceView3D, context.space_data), context.region
        viewport = Viewport(context.evaluated_depsgraph_get(), space, region)
        framing, place = on_screen(context, viewport.depsgraph)
        preview = self._preview(region, framing.size)
        look, background = read_look(context.scene), background_colours(viewport)
        with_zones, in_eevee = shows_zones(space.shading), space.shading.type != "SOLID"
        look = zone_look(look) if with_zones else look
        # Painting hides the overlays for a moment, for which Blender draws the viewport again.
        # That would never end if every draw painted.
        state = (self.changes, framing, look, background, _settings(context))
        is_new = state != preview.state or _is_painting_texture(context)
        if is_new or (preview.has_rested and not context.screen.is_animation_playing):
            rough = is_new and in_eevee
            preview.frame = preview.painter.paint(look, viewport, framing, rough)
            preview.shares = self._legend.count(preview.frame) if with_zones else ()
            preview.state, preview.rough_since = state, time.monotonic() if rough else None
            self._overlook_own_changes(context)
            if rough:
                _redraw_after_rest()
        self._screen.show(preview.frame, place, scene_layer)
        self._screen.clear_background(preview.painter.capture.colour, place, background)
        if with_zones:
            self._legend.draw(preview.shares, context)

    def _overlook_own_changes(self, context: Context) -> None:
        """Blender counts painting's brief changes of settings as changes to the scene."""
        changes = self.changes
        context.view_layer.update()
        self.changes = changes

    def _preview(self, region: Region, size: tuple[int, int]) -> _Preview:
        held = self._by_region.get(region.as_pointer())
        if held is None:
            shown = {each.as_pointer() for each in _regions()}
            self._by_region = {key: kept for key, kept in self._by_region.items() if key in shown}
            held = self._by_region[region.as_pointer()] = _Preview(Painter(self._shaders, size))
        elif held.painter.capture.size != size:
            held.painter.resize(size)
        return held


def _settings(context: Context) -> list[object]:
    """What changes a viewport's picture without changing the scene."""
    space = context.space_data
    values: list[object] = [
        context.scene.session_uid,
        context.view_layer.name,
        bool(space.local_view),
    ]
    values.append(context.region_data.use_clip_planes)
    for owner in (space, space.shading):
        for each in owner.bl_rna.properties:
            if each.type not in ("POINTER", "COLLECTION"):
                value = getattr(owner, each.identifier)
                values.append(value[:] if getattr(each, "is_array", False) else value)
    return values


def _is_painting_texture(context: Context) -> bool:
    """A stroke of texture paint changes the image without a depsgraph update."""
    return context.mode == "PAINT_TEXTURE" and any(
        operator.bl_idname == "PAINT_OT_image_paint" for operator in context.window.modal_operators
    )


def _regions() -> list[Region]:
    manager = bpy.context.window_manager
    areas = [area for window in manager.windows for area in window.screen.areas]
    regions = [region for area in areas if area.type == "VIEW_3D" for region in area.regions]
    return [region for region in regions if region.type == "WINDOW"]


def _redraw() -> None:
    for region in _regions():
        region.tag_redraw()


def _redraw_after_rest() -> None:
    if bpy.app.timers.is_registered(_redraw):
        bpy.app.timers.unregister(_redraw)
    bpy.app.timers.register(_redraw, first_interval=_REST)
