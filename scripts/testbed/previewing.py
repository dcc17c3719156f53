"""What Live Preview and playblasts draw through the camera, as arrays with row 0 at the bottom."""

from collections.abc import Collection, Mapping
from typing import cast

import bpy
import gpu
import numpy as np
from bpy.types import SpaceView3D
from gpu.types import GPUTexture

from rushing_place.scene.look import read_look
from rushing_place.ui.live.capture import Viewport
from rushing_place.ui.live.framing import Framing, through_camera
from rushing_place.ui.live.painter import Painter, Shaders

from .slide import Array

Masks = Mapping[str, Collection[str]]


def viewport() -> Viewport:
    [area] = [area for area in bpy.context.screen.areas if area.type == "VIEW_3D"]
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return Viewport(depsgraph, cast(SpaceView3D, area.spaces[0]), area.regions[-1])


def pixels_of(texture: GPUTexture) -> Array:
    values = texture.read()
    values.dimensions = texture.width * texture.height * 4
    return np.array(values, np.float32).reshape(texture.height, texture.width, 4)[..., :3]


class Previewer:
    def __init__(self, size: tuple[int, int]) -> None:
        gpu.init()
        self._painter = Painter(Shaders(), size)

    def picture(self) -> Array:
        """With the scene's look."""
        look = read_look(bpy.context.scene)
        return pixels_of(self._painter.paint(look, *self._view(), rough=True))

    def inputs(self, *names: str, masks: Masks | None = None) -> dict[str, object]:
        return self._painter.frame_inputs(names, masks or {}, *self._view(), rough=True)

    def passes(self, *names: str, masks: Masks | None = None) -> list[Array]:
        """Those named, and then the masks."""
        inputs = self.inputs(*names, masks=masks)
        return [pixels_of(cast(GPUTexture, inputs[name])) for name in (*names, *(masks or ()))]

    def _view(self) -> tuple[Viewport, Framing]:
        view = viewport()
        camera = view.depsgraph.scene.camera
        assert camera
        return view, through_camera(camera, view.depsgraph, self._painter.capture.size)
