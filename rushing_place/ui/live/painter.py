"""From a viewport's scene to the stylised frame. Live Preview and playblasts share this."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUTexture
from mathutils import Color

from ...backends.glsl.program import FullFrameShader, Program
from ...effects.effect import Effect
from ...effects.frame import camera_inputs
from ...effects.look import Look
from ...scene.compositing.stack import own_images
from .capture import Capture, Depths, Viewport, background_colours
from .framing import Framing
from .surfaces import PASSES, in_front_of_everything, surface_passes, surface_shader

_KEPT_PROGRAMS = 8

_OVER_BACKGROUND = """
void main() {
  vec4 drawn = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0);
  result = vec4(clamp(drawn.rgb + background * (1.0 - drawn.a), 0.0, 1.0), 1.0);
}
"""


@contextmanager
def plain_drawing() -> Iterator[None]:
    """No blending and no depth, whatever Blender was in the middle of."""
    state: Any = gpu.state  # In the stubs, its setters do not take what its getters return.
    blend, depth_test, depth_mask = (
        state.blend_get(),
        state.depth_test_get(),
        state.depth_mask_get(),
    )
    state.blend_set("NONE")
    state.depth_test_set("NONE")
    state.depth_mask_set(False)
    try:
        yield
    finally:
        state.blend_set(blend)
        state.depth_test_set(depth_test)
        state.depth_mask_set(depth_mask)


class Shaders:
    """Compiled once for all viewports."""

    def __init__(self) -> None:
        info = gpu.types.GPUShaderCreateInfo()
        info.push_constant("VEC3", "background")
        info.sampler(0, "FLOAT_2D", "picture")
        self.over_background = FullFrameShader(info, _OVER_BACKGROUND)
        self.surfaces = surface_shader()
        self._programs: dict[Sequence[type[Effect]], Program] = {}

    def program(self, look: Look) -> Program:
        program = self._programs.pop(look.effects, None) or Program(look.effects)
        self._programs = dict([*self._programs.items(), (look.effects, program)][-_KEPT_PROGRAMS:])
        return program


class Painter:
    """Paints one viewport's frames, and holds their textures."""

    def __init__(self, shaders: Shaders, size: tuple[int, int]) -> None:
        self.capture = Capture(size)
        self._shaders = shaders
        self._image = gpu.types.GPUTexture(size, format="RGBA16F")
        self._effects: Sequence[type[Effect]] = ()
        self._passes: list[str] = []

    def paint(
        self, look: Look, viewport: Viewport, framing: Framing, rough: bool = False
    ) -> GPUTexture:
        """The frame as displayed, in a texture that the next one overwrites."""
        if look.effects != self._effects:
            self._program = self._shaders.program(look).twin()
            self._effects = look.effects
        self._passes = [name for name in PASSES if name in look.frame_inputs()]
        images = own_images(viewport.depsgraph.scene)
        textures = {key: gpu.texture.from_image(image) for key, image in images.items()}
        depths = self.capture.draw(viewport, framing, rough, with_depth=bool(self._passes))
        with plain_drawing():
            self._fill_background(background_colours(viewport)[0])
            return self._program.run(look.numbers(), self._frame_inputs(framing, depths) | textures)

    def _frame_inputs(self, framing: Framing, depths: Depths) -> dict[str, object]:
        """All that the effects see of the frame."""
        inputs: dict[str, object] = {"image": self._image}
        inputs |= camera_inputs(np.array(framing.camera_to_world), np.array(framing.projection))
        if depths is not None:
            framing = in_front_of_everything(framing, depths)
            inputs |= surface_passes(self._shaders.surfaces, depths, framing, self._passes)
        return inputs

    def _fill_background(self, colour: Color) -> None:
        drawn = self._shaders.over_background
        drawn.shader.bind()
        drawn.shader.uniform_float("background", colour[:])
        drawn.shader.uniform_sampler("picture", self.capture.colour)
        drawn.fill(self._image)
