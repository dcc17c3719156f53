"""The Zone View's legend: each zone's colour, name and share of the frame."""

from collections.abc import Sequence

import blf
import gpu
import numpy as np
from bpy.types import Context
from gpu.types import GPUTexture
from gpu_extras.batch import batch_for_shader

from ...backends.glsl.program import FullFrameShader
from .painter import plain_drawing
from .zones import ZONE_COLOURS

_COUNTED = (160, 120)  # reading back every pixel would slow the viewport
_FONT = 0
_ROW, _WIDTH, _MARGIN = 20, 156, 8  # in pixels, at the interface's usual scale

_THINNED = """
void main() {
  result = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0);
}
"""


class Legend:
    def __init__(self) -> None:
        info = gpu.types.GPUShaderCreateInfo()
        info.sampler(0, "FLOAT_2D", "picture")
        self._thinned = FullFrameShader(info, _THINNED)
        self._few = gpu.types.GPUTexture(_COUNTED, format="RGBA32F")

    def count(self, frame: GPUTexture) -> list[float]:
        """Each zone's share of a false-colour frame."""
        with plain_drawing():
            self._thinned.shader.bind()
            self._thinned.shader.uniform_sampler("picture", frame)
            self._thinned.fill(self._few)
        values = self._few.read()
        values.dimensions = self._few.width * self._few.height * 4
        colours = np.asarray(values, np.float32).reshape(-1, 1, 4)[..., :3]
        zones = np.abs(colours - list(ZONE_COLOURS.values())).sum(axis=2).argmin(axis=1)
        return (np.bincount(zones, minlength=len(ZONE_COLOURS)) / len(zones)).tolist()

    def draw(self, shares: Sequence[float], context: Context) -> None:
        """At the bottom left, clear of the toolbar."""
        scale = context.preferences.system.ui_scale
        row, width, margin = _ROW * scale, _WIDTH * scale, _MARGIN * scale
        tools = next(each for each in context.area.regions if each.type == "TOOLS")
        left, bottom = max(tools.x + tools.width - context.region.x, 0) + margin * 2, margin * 2
        blf.size(_FONT, 11 * scale)
        blf.color(_FONT, 0.95, 0.95, 0.95, 1)
        _fill(left, bottom, width, row * len(shares) + margin, (0.1, 0.1, 0.1))
        for index, (name, colour) in enumerate(ZONE_COLOURS.items()):
            y, share = bottom + margin + row * index, f"{shares[index]:.0%}"
            _fill(left + margin, y - scale, row, row * 0.7, colour)
            share_x = left + width - margin - blf.dimensions(_FONT, share)[0]
            for x, text in ((left + row + margin * 2, name), (share_x, share)):
                blf.position(_FONT, x, y + 2 * scale, 0)
                blf.draw(_FONT, text)


def _fill(x: float, y: float, width: float, height: float, colour: Sequence[float]) -> None:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    corners = [(x, y), (x + width, y), (x, y + height), (x + width, y + height)]
    shader.bind()
    shader.uniform_float("color", (*colour, 1))
    batch_for_shader(shader, "TRI_STRIP", {"pos": corners}).draw(shader)
