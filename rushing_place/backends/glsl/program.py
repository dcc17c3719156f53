"""A stack of effects as shaders, compiled once and run with any values."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUShaderCreateInfo, GPUTexture
from gpu_extras.batch import batch_for_shader
from numpy.typing import NDArray

from ...effects.effect import Effect
from ...effects.frame import FRAME_INPUTS
from ...effects.fusing import own_mask
from ...pixel.evaluate import evaluate
from ...pixel.graph import Node
from ..arrays import to_blender
from ..fetches import Table
from ..stages import Stage, frame_numbers, texture_numbers
from .source import BLUR, VERTEX, FragmentSource, needed_stages, stack_sources

_types: Any = gpu.types


def upload(pixels: NDArray[np.float32]) -> GPUTexture:
    """A texture from float RGBA whose row 0 is at the bottom."""
    height, width, _ = pixels.shape
    data = _types.Buffer("FLOAT", pixels.size, np.ascontiguousarray(pixels).ravel())
    return _types.GPUTexture((width, height), format="RGBA32F", data=data)


class FullFrameShader:
    """A fragment shader that receives `uv` and writes `result` on every pixel of a texture."""

    def __init__(self, info: GPUShaderCreateInfo, fragment: str) -> None:
        between = _types.GPUStageInterfaceInfo("rp_full_frame")
        between.smooth("VEC2", "uv")
        info.vertex_in(0, "VEC2", "corner")
        info.vertex_out(between)
        info.fragment_out(0, "VEC4", "result")
        info.vertex_source(VERTEX)
        info.fragment_source(fragment)
        self.shader: Any = gpu.shader.create_from_info(info)
        self.batch = batch_for_shader(self.shader, "TRIS", {"corner": [(-1, -1), (3, -1), (-1, 3)]})

    def fill(self, target: GPUTexture) -> None:
        with _types.GPUFrameBuffer(color_slots=target).bind():
            gpu.state.viewport_set(0, 0, target.width, target.height)
            self.batch.draw(self.shader)
        # Blender skips binding a new shader that takes the address of a freed, still bound one.
        gpu.shader.unbind()


class Program:
    """Every value, menus and switches included, is a uniform: only a new stack needs a new one."""

    def __init__(self, effects: Sequence[type[Effect]]) -> None:
        self._sources = stack_sources(effects)
        self._masks = [own_mask(index) for index in range(len(effects))]
        self._stages = list(self._sources)
        self._shaders = {stage: _stage_shader(source) for stage, source in self._sources.items()}
        self._blur = _blur_shader()
        self._textures: dict[object, GPUTexture] = {}

    def twin(self) -> "Program":
        """The same shaders with textures of its own, for frames of another size."""
        twin = copy.copy(self)
        twin._textures = {}
        return twin

    def run(self, numbers: Mapping[str, float], inputs: Mapping[str, Any]) -> GPUTexture:
        """Float RGBA, in a texture that the next run overwrites.

        `numbers` come from `Look.numbers`. `inputs` holds frame inputs: textures for those that
        vary, of the image's size, and numbers for the others. It also holds the user's own
        textures, under the names that `Look.image_paths` gives. An effect that is given no
        `own_mask` reads "mask".
        """
        inputs = {
            **dict.fromkeys(self._masks, inputs.get("mask") or self._picture("mask")),
            **inputs,
        }
        image = inputs["image"]
        settings = [node for stage in self._stages for node in stage.settings]
        numbers = {**numbers, **frame_numbers(inputs, image.width, image.height)}
        for key in inputs.keys() - FRAME_INPUTS.keys():
            numbers |= texture_numbers(key, inputs[key].width, inputs[key].height)
        values = evaluate(settings, numbers)
        blend: Any = gpu.state.blend_get()
        depth_test: Any = gpu.state.depth_test_get()
        gpu.state.blend_set("NONE")
        gpu.state.depth_test_set("NONE")
        try:
            for stage in needed_stages(self._sources, values):
                self._draw(stage, values, inputs)
        finally:
            gpu.state.blend_set(blend)
            gpu.state.depth_test_set(depth_test)
        return self._textures[self._stages[-1]]

    def _draw(self, stage: Stage, values: Mapping[Node, float], inputs: Mapping[str, Any]) -> None:
        source, drawn = self._sources[stage], self._shaders[stage]
        size = int(values[stage.size[0]]), int(values[stage.size[1]])
        block = _types.GPUUniformBuf(source.packed(values))
        given: dict[object, GPUTexture] = dict(inputs.items())
        pictures = [
            given.get(each.key if isinstance(each, Table) else each) or self._picture(each)
            for each in source.pictures
        ]
        drawn.shader.bind()
        drawn.shader.uniform_block("settings", block)
        for index, picture in enumerate(pictures):
            drawn.shader.uniform_sampler(f"picture{index}", picture)
        target = self._target(stage, size)
        drawn.fill(target)
        if stage.radius:
            scratch = self._target(("scratch", stage.size), size)
            for axis, read, written in (((1, 0), target, scratch), ((0, 1), scratch, target)):
                self._blur.shader.bind()
                self._blur.shader.uniform_float("radius", values[stage.radius])
                self._blur.shader.uniform_int("axis", axis)
                self._blur.shader.uniform_sampler("picture", read)
                self._blur.fill(written)

    def _target(self, key: object, size: tuple[int, int]) -> GPUTexture:
        held = self._textures.get(key)
        if held is None or (held.width, held.height) != size:
            self._textures[key] = _types.GPUTexture(size, format="RGBA32F")
        return self._textures[key]

    def _picture(self, key: object) -> GPUTexture:
        """A table, a stage's picture, or one pixel in place of what was not given or drawn."""
        if key not in self._textures:
            if isinstance(key, Table):
                pixels = key.texture.texels[::-1]
            else:
                default = FRAME_INPUTS[key].default if isinstance(key, str) else (0,)
                pixels = np.array([[default]], np.float32)
            self._textures[key] = upload(to_blender(pixels))
        return self._textures[key]


def _stage_shader(source: FragmentSource) -> FullFrameShader:
    info = _types.GPUShaderCreateInfo()
    info.typedef_source(f"struct Settings {{ vec4 values[{source.slots}]; }};")
    info.uniform_buf(0, "Settings", "settings")
    for index in range(len(source.pictures)):
        info.sampler(index, "FLOAT_2D", f"picture{index}")
    return FullFrameShader(info, source.text)


def _blur_shader() -> FullFrameShader:
    info = _types.GPUShaderCreateInfo()
    info.push_constant("IVEC2", "axis")
    info.push_constant("FLOAT", "radius")
    info.sampler(0, "FLOAT_2D", "picture")
    return FullFrameShader(info, BLUR)
