"""Drawing the scene's meshes once more, for what a viewport's depth buffer cannot tell.

Every fragment is tested against the viewport's own depth, so the result is of the surfaces that the
picture shows, whatever hides, clips or cuts them there.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

import gpu
from gpu.types import GPUShader, GPUTexture

from ...backends.glsl.program import FullFrameShader
from .framing import Framing
from .meshes import ATTRIBUTES
from .openings import Kind
from .parts import READ_TABLE, Part, Parts

# As in scene/compositing/rest_places.py, rest positions are stretched as their object is.
_VERTEX = """
void main() {
  int row = (first_place + gl_InstanceID) * 4;
  vec4 x = entry(matrices, row), y = entry(matrices, row + 1), z = entry(matrices, row + 2);
  vec4 point = vec4(position, 1.0);
  in_world = vec3(dot(x, point), dot(y, point), dot(z, point));
  gl_Position = to_screen * vec4(in_world, 1.0);
  vec3 scale = sqrt(x.xyz * x.xyz + y.xyz * y.xyz + z.xyz * z.xyz);
  at_rest = is_stretched ? rest * scale * 3.0 / (scale.x + scale.y + scale.z) : rest;
  on_texture = uv;
  handedness = dot(cross(x.xyz, y.xyz), z.xyz);
}
"""

# A viewport's samples lie anywhere within their pixels, hence the slope in the margin.
_FRAGMENT = """
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  float level = gl_FragCoord.z;
  float margin = fwidth(level) + 1e-6 + (1.0 - level) * slack;
  float behind = level - texelFetch(depths, here, 0).r;
  bool is_there = !(is_culled && gl_FrontFacing != (handedness > 0.0));
"""

_ON_SURFACE = """
  if (abs(behind) > margin || !is_there) { discard; }
  result = vec4(at_rest, part);
}
"""

# EEVEE's positions are half floats. It dithers what is partly clear, so nine pixels vote.
_THROUGH_OPENINGS = f"""
  vec4 texel = texture(cut_out, on_texture);
  vec3 across = dFdx(in_world), upward = dFdy(in_world);
  if (kind == {Kind.BY_EEVEE:d}) {{
    float reach = length(in_world) * 2e-3 + (length(across) + length(upward)) * 0.25;
    int votes = 0;
    for (int tap = 0; tap < 9; tap++) {{
      ivec2 way = ivec2(tap % 3 - 1, tap / 3 - 1);
      ivec2 place = clamp(here + way, ivec2(0), textureSize(cut_out, 0) - 1);
      vec2 step_to = vec2(place - here);
      vec3 expected = in_world + across * step_to.x + upward * step_to.y;
      bool is_drawn = distance(texelFetch(cut_out, place, 0).xyz, expected) < reach;
      votes += is_drawn ? (tap == 4 ? 3 : 1) : 0;
    }}
    is_there = is_there && votes >= 6;
  }}
  else if (kind != {Kind.SOLID:d}) {{
    float grey = dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722));
    float value = clamp(kind == {Kind.BY_ALPHA:d} ? texel.a : grey, 0.0, 1.0);
    is_there = is_there && value >= solid_between.x && value <= solid_between.y;
  }}
  if (behind < -margin || !is_there) {{ discard; }}
  result = vec4(level);
}}
"""

_OPENED = """
void main() {
  ivec2 here = ivec2(uv * vec2(textureSize(depths, 0)));
  bool is_open = texelFetch(openings, here, 0).a > 0.0;
  result = is_open ? texelFetch(beyond, here, 0) : texelFetch(depths, here, 0);
}
"""


class Raster:
    """Each shader is compiled when it is first needed."""

    @cached_property
    def _on_surface(self) -> GPUShader:
        info = gpu.types.GPUShaderCreateInfo()
        info.push_constant("FLOAT", "part")
        return _mesh_shader(info, _ON_SURFACE)

    @cached_property
    def _through_openings(self) -> GPUShader:
        info = gpu.types.GPUShaderCreateInfo()
        info.push_constant("VEC2", "solid_between")
        info.push_constant("INT", "kind")
        info.sampler(2, "FLOAT_2D", "cut_out")
        return _mesh_shader(info, _THROUGH_OPENINGS)

    @cached_property
    def _opened(self) -> FullFrameShader:
        info = gpu.types.GPUShaderCreateInfo()
        for index, name in enumerate(("depths", "openings", "beyond")):
            info.sampler(index, "FLOAT_2D", name)
        return FullFrameShader(info, _OPENED)

    def hits(
        self,
        parts: Parts,
        chosen: Iterable[Part],
        framing: Framing,
        depths: GPUTexture,
        *,
        culling: bool = True,
        stretching: bool = True,
    ) -> GPUTexture:
        """Each pixel's rest position, and in alpha its part's number from 1, or 0 for none."""
        target, shader = gpu.types.GPUTexture(framing.size, format="RGBA32F"), self._on_surface
        with _drawing(shader, target, 0, parts, framing, depths):
            shader.uniform_bool("is_stretched", stretching)
            for number, part in enumerate(chosen, 1):
                shader.uniform_float("part", number)
                _draw(shader, part, culling and part.opening.is_culled)
        return target

    def opened(
        self,
        parts: Parts,
        framing: Framing,
        depths: GPUTexture,
        eevee_positions: GPUTexture | None,
    ) -> GPUTexture:
        """These depths, but seeing through windows and cut-outs."""
        open_parts = (each for each in parts.each if each.opening.is_open)
        openings = self.hits(parts, open_parts, framing, depths, culling=False)
        beyond, result = (gpu.types.GPUTexture(framing.size, format="R32F") for _ in range(2))
        shader = self._through_openings
        with _drawing(shader, beyond, 1, parts, framing, depths):
            for part in parts.each:
                kind, image, _, solid_between, is_culled = part.opening
                if kind != Kind.CLEAR:
                    cut_out = gpu.texture.from_image(image) if image else eevee_positions or depths
                    shader.uniform_sampler("cut_out", cut_out)
                    shader.uniform_int("kind", kind)
                    shader.uniform_float("solid_between", solid_between)
                    _draw(shader, part, is_culled)
        self._opened.shader.bind()
        for name, texture in (("depths", depths), ("openings", openings), ("beyond", beyond)):
            self._opened.shader.uniform_sampler(name, texture)
        self._opened.fill(result)
        return result


def _mesh_shader(info: gpu.types.GPUShaderCreateInfo, ending: str) -> GPUShader:
    between = gpu.types.GPUStageInterfaceInfo("rp_mesh")
    between.smooth("VEC3", "in_world")
    between.smooth("VEC3", "at_rest")
    between.smooth("VEC2", "on_texture")
    between.smooth("FLOAT", "handedness")
    for index, (name, width) in enumerate(ATTRIBUTES.items()):
        info.vertex_in(index, "VEC3" if width == 3 else "VEC2", name)
    info.push_constant("MAT4", "to_screen")
    info.push_constant("FLOAT", "slack")
    info.push_constant("INT", "first_place")
    info.push_constant("BOOL", "is_culled")
    info.push_constant("BOOL", "is_stretched")
    info.sampler(0, "FLOAT_2D", "matrices")
    info.sampler(1, "FLOAT_2D", "depths")
    info.vertex_out(between)
    info.fragment_out(0, "VEC4", "result")
    info.vertex_source(READ_TABLE + _VERTEX)
    info.fragment_source(_FRAGMENT + ending)
    return gpu.shader.create_from_info(info)


@contextmanager
def _drawing(
    shader: GPUShader,
    target: GPUTexture,
    empty: float,
    parts: Parts,
    framing: Framing,
    depths: GPUTexture,
) -> Iterator[None]:
    nearest = gpu.types.GPUTexture(framing.size, format="DEPTH_COMPONENT32F")
    framebuffer = gpu.types.GPUFrameBuffer(depth_slot=nearest, color_slots=target)
    with framebuffer.bind():
        gpu.state.viewport_set(0, 0, *framing.size)
        gpu.state.depth_test_set("LESS")
        gpu.state.depth_mask_set(True)
        framebuffer.clear(color=(empty,) * 4, depth=1)
        shader.bind()
        shader.uniform_float("to_screen", framing.projection @ framing.camera_to_world.inverted())
        # In perspective, this is a share of the distance. It covers rounding far from the origin.
        shader.uniform_float("slack", 1e-5 if framing.is_orthographic else 1e-3)
        shader.uniform_sampler("matrices", parts.matrices)
        shader.uniform_sampler("depths", depths)
        try:
            yield
        finally:
            gpu.state.depth_test_set("NONE")
            gpu.state.depth_mask_set(False)
            gpu.shader.unbind()


def _draw(shader: GPUShader, part: Part, is_culled: bool) -> None:
    shader.uniform_bool("is_culled", is_culled)
    shader.uniform_int("first_place", part.places.start)
    part.batch.draw_instanced(shader, instance_count=len(part.places))
