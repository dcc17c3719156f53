"""Passes that say what a pixel shows: rest positions, masks, and numbers for objects."""

import zlib
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import gpu
import numpy as np
from bpy.types import Object
from gpu.types import GPUTexture

from ...backends.glsl.program import FullFrameShader
from .openings import is_hull
from .parts import READ_TABLE, Part, table

Value = Callable[[Part], Sequence[float]]
"""A pass's first channels on one part. The others are 0."""

_HIT = """
void main() {
  ivec2 here = ivec2(uv * vec2(textureSize(hits, 0)));
  vec4 hit = texelFetch(hits, here, 0);
"""
_LOOK_UP = "result = entry(given, int(hit.a)); }"
_REST = "result = dot(hit.rgb, hit.rgb) > 0.0 ? vec4(hit.rgb, 1.0) : texelFetch(given, here, 0); }"


def _id(name: str) -> tuple[float, float]:
    """A number above 0 and at most 1 that a float holds exactly, and a coverage of 1."""
    return (zlib.crc32(name.encode()) % 2**24 + 1) / 2**24, 1


def _topmost(obj: Object) -> Object:
    return _topmost(obj.parent) if obj.parent else obj


VALUES: dict[str, Value] = {
    "hull": lambda part: (is_hull(part.material),),
    "object_id": lambda part: _id(part.obj.name),
    "asset_id": lambda part: _id(_topmost(part.obj).name),
    "material_id": lambda part: _id(part.material.name if part.material else ""),
}


def mask_of(names: Collection[str]) -> Value:
    return lambda part: (part.obj.name in names,)


class ObjectPasses:
    """Makes passes of the hits that `Raster.hits` gives."""

    @cached_property
    def _look_up(self) -> FullFrameShader:
        return _shader(_LOOK_UP)

    @cached_property
    def _rest(self) -> FullFrameShader:
        return _shader(_REST)

    def of_parts(self, hits: GPUTexture, parts: Sequence[Part], value: Value) -> GPUTexture:
        """0 wherever there is no mesh."""
        rows = [(0, 0, 0, 0), *((*value(part), 0, 0, 0)[:4] for part in parts)]
        return _filled(self._look_up, hits, table(np.array(rows, np.float32)))

    def rest(self, hits: GPUTexture, positions: GPUTexture) -> GPUTexture:
        """Whatever is not a mesh, or has a rest position of 0, keeps its position in the world."""
        return _filled(self._rest, hits, positions)


def _shader(ending: str) -> FullFrameShader:
    info = gpu.types.GPUShaderCreateInfo()
    info.sampler(0, "FLOAT_2D", "hits")
    info.sampler(1, "FLOAT_2D", "given")
    return FullFrameShader(info, READ_TABLE + _HIT + ending)


def _filled(drawn: FullFrameShader, hits: GPUTexture, given: GPUTexture) -> GPUTexture:
    target = gpu.types.GPUTexture((hits.width, hits.height), format="RGBA32F")
    drawn.shader.bind()
    drawn.shader.uniform_sampler("hits", hits)
    drawn.shader.uniform_sampler("given", given)
    drawn.fill(target)
    return target
