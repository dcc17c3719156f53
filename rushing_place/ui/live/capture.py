"""Drawing a viewport's scene off screen, with nothing over it, for the effects to read."""

from functools import cached_property
from typing import NamedTuple

import bpy
import gpu
import numpy as np
from bpy.types import Depsgraph, Region, Scene, SpaceView3D
from gpu.types import GPUOffScreen, GPUTexture
from mathutils import Color
from numpy.typing import NDArray

from ...blender.originals import changed
from ...scene.look import exposure_socket, view_transform_node
from .framing import Framing

Depths = NDArray[np.float32]
"""A depth buffer's own values, from 0 to 1."""

_LEAST_WORK = {"taa_samples": 1, "use_shadows": False, "shadow_pool_size": "16"}


class Viewport(NamedTuple):
    depsgraph: Depsgraph
    space: SpaceView3D
    region: Region


def background_colours(viewport: Viewport) -> list[Color]:
    """What the viewport shows where there is nothing, as displayed: one colour or a gradient's."""
    context = bpy.context
    shading, world = viewport.space.shading, viewport.depsgraph.scene.world
    if shading.background_type == "WORLD" and world:
        return [world.color.from_scene_linear_to_srgb()]
    if shading.background_type == "VIEWPORT" and shading.type == "SOLID":
        return [shading.background_color.from_scene_linear_to_srgb()]
    theme = context.preferences.themes[0].view_3d.space.gradients
    is_plain = theme.background_type == "SINGLE_COLOR"
    return [theme.high_gradient.copy(), *([] if is_plain else [theme.gradient.copy()])]


class Capture:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._offscreen = gpu.types.GPUOffScreen(*size, format="RGBA16F")
        self._linear: dict[str, GPUOffScreen] = {}

    @property
    def colour(self) -> GPUTexture:
        """As displayed, and transparent where the viewport would show its background."""
        return self._offscreen.texture_color

    @cached_property
    def _for_depth(self) -> GPUOffScreen:
        return gpu.types.GPUOffScreen(*self.size)

    def draw(self, viewport: Viewport, framing: Framing, rough: bool) -> None:
        """`rough` takes one of EEVEE's samples, in place of all the viewport's."""
        shading = viewport.space.shading
        if shading.type == "SOLID":
            with changed(shading, show_object_outline=False):
                _draw_bare(self._offscreen, viewport, framing)
            return

        # The evaluated copy is the one drawn, and changing it leaves the file alone.
        scene = viewport.depsgraph.scene_eval
        with (
            changed(scene.view_settings, **_tone(scene.original)),
            changed(scene.eevee, taa_samples=1 if rough else scene.eevee.taa_samples),
        ):
            _draw_bare(self._offscreen, viewport, framing)

    def depths(self, viewport: Viewport, framing: Framing) -> Depths:
        """Of the last `draw`. In Material shading, every surface is solid."""
        if viewport.space.shading.type == "SOLID":
            return _read_depth(self._offscreen)
        # EEVEE's own depth has blunted edges. When EEVEE draws coarsely, which is also quick,
        # Blender makes an exact one for the overlays.
        scene = viewport.depsgraph.scene_eval
        with changed(scene.render, preview_pixel_size="8"), changed(scene.eevee, **_LEAST_WORK):
            _draw_bare(self._for_depth, viewport, framing)
        return _read_depth(self._for_depth)

    def draw_linear(
        self, viewport: Viewport, framing: Framing, key: str, **shading: object
    ) -> GPUTexture:
        """With other shading and no view transform, in a texture that is kept under this key."""
        if key not in self._linear:
            self._linear[key] = gpu.types.GPUOffScreen(*self.size, format="RGBA16F")
        with (
            changed(viewport.space.shading, **shading),
            changed(viewport.depsgraph.scene_eval.eevee, taa_samples=1),
        ):
            _draw_bare(self._linear[key], viewport, framing, as_displayed=False)
        return self._linear[key].texture_color


def _draw_bare(
    offscreen: GPUOffScreen, viewport: Viewport, framing: Framing, as_displayed: bool = True
) -> None:
    depsgraph, space, region = viewport
    with changed(space.overlay, show_overlays=False):
        offscreen.draw_view3d(
            depsgraph.scene,
            depsgraph.view_layer,
            space,
            region,
            framing.camera_to_world.inverted(),
            framing.projection,
            do_color_management=as_displayed,
            draw_background=False,
        )


def _read_depth(offscreen: GPUOffScreen) -> Depths:
    """Blender gives no texture of the depth buffer, so its values are read back."""
    with offscreen.bind():
        framebuffer = gpu.state.active_framebuffer_get()
        values = framebuffer.read_depth(0, 0, offscreen.width, offscreen.height)
    values.dimensions = offscreen.width * offscreen.height
    return np.asarray(values, np.float32)


def _tone(scene: Scene) -> dict[str, object]:
    """The scene's exposure and view transform, which a look keeps in its first nodes."""
    settings: dict[str, object] = {}
    if display := view_transform_node(scene):
        view = display.view_settings
        settings = {"view_transform": view.view_transform, "look": view.look}
    if exposure := exposure_socket(scene):
        settings["exposure"] = exposure.default_value
    return settings
