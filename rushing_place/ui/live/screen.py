"""Putting a stylised frame on screen, under the viewport's overlays.

A viewport has two layers, the scene and the overlays, which Blender merges last of all. The frame
replaces the first, so selection, wires, gizmos and text are still Blender's own.
"""

from collections.abc import Sequence

import gpu
from gpu.types import GPUFrameBuffer, GPUTexture
from mathutils import Color, Matrix

from ...backends.glsl.program import FullFrameShader
from .framing import Rectangle
from .light_passes import LIGHT_OF
from .painter import plain_drawing

_PRIMARIES = (1, 0, 0), (0, 1, 0), (0, 0, 1)

_FRAME = """
void main() {
  vec2 within = uv * placing.xy + placing.zw;
  if (min(within.x, within.y) < 0.0 || max(within.x, within.y) >= 1.0) { discard; }
  ivec2 size = textureSize(picture, 0);
  ivec2 here = clamp(ivec2(within * vec2(size)), ivec2(0), size - 1);
"""

_SCENE = """
  vec3 shown = clamp(texelFetch(picture, here, 0).rgb, 0.0, 1.0);
  result = to_scene_linear * vec4(light_of(shown), 1.0);
}
"""

# The viewport's background is light added to the overlays, so it must be taken out of them.
# Anti-aliasing lets it in a little way past each silhouette. Too much is harmless: it stops at 0.
_BACKGROUND = """
  float cover = 1.0;
  for (int tap = 0; tap < 9; tap++) {
    ivec2 place = here + ivec2(tap % 3 - 1, tap / 3 - 1) * 2;
    cover = min(cover, texelFetch(picture, clamp(place, ivec2(0), size - 1), 0).a);
  }
  result = vec4(cover < 0.995 ? light_of(background + 0.01) : vec3(0.0), 0.0);
}
"""


class Screen:
    def __init__(self) -> None:
        self._scene = _shader(_SCENE, "MAT4", "to_scene_linear")
        self._background = _shader(_BACKGROUND, "VEC3", "background")

    def show(self, frame: GPUTexture, place: Rectangle, scene_layer: GPUFrameBuffer) -> None:
        primaries = [Color(row).from_rec709_linear_to_scene_linear() for row in _PRIMARIES]
        to_scene_linear = Matrix([each[:] for each in primaries]).transposed().to_4x4()
        whole = gpu.state.viewport_get()
        with plain_drawing(), scene_layer.bind():
            self._scene.shader.bind()
            self._scene.shader.uniform_float("to_scene_linear", to_scene_linear)
            _draw(self._scene, frame, place, whole)

    def clear_background(
        self, captured: GPUTexture, place: Rectangle, colours: list[Color]
    ) -> None:
        lightest = [max(channel) for channel in zip(*(each[:] for each in colours), strict=True)]
        with plain_drawing():
            gpu.state.blend_set("SUBTRACT")
            self._background.shader.bind()
            self._background.shader.uniform_float("background", lightest)
            _draw(self._background, captured, place, gpu.state.viewport_get())


def _shader(ending: str, kind: str, name: str) -> FullFrameShader:
    info = gpu.types.GPUShaderCreateInfo()
    info.push_constant(kind, name)
    info.push_constant("VEC4", "placing")
    info.sampler(0, "FLOAT_2D", "picture")
    return FullFrameShader(info, LIGHT_OF + _FRAME + ending)


def _draw(
    drawn: FullFrameShader, picture: GPUTexture, place: Rectangle, whole: Sequence[int]
) -> None:
    left, bottom, width, height = place
    placing = whole[2] / width, whole[3] / height, -left / width, -bottom / height
    drawn.shader.uniform_float("placing", placing)
    drawn.shader.uniform_sampler("picture", picture)
    drawn.batch.draw(drawn.shader)
