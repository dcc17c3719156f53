"""Depth, normals and positions, worked out from a depth buffer."""

import gpu
import numpy as np
from gpu.types import GPUTexture
from mathutils import Vector
from numpy.typing import NDArray

from ...backends.glsl.program import FullFrameShader
from ...effects.frame import SKY_DEPTH
from .framing import Framing

PASSES = ("depth", "normal", "rest")
"""A depth buffer knows nothing of objects, so here "rest" is the position in the world."""


# A plane's values in a depth buffer change evenly across the screen. So each slope is taken on the
# side where they run straight, which keeps it from crossing an edge, and over as long a run as
# there is, which averages away the buffer's steps on distant surfaces.
_SOURCE = """
float stored(ivec2 place) {
  ivec2 size = textureSize(depths, 0);
  bool inside = all(greaterThanEqual(place, ivec2(0))) && all(lessThan(place, size));
  return inside ? texelFetch(depths, place, 0).r : 1.0;
}

/* The slope in one direction, and how far it is to be doubted. */
vec2 slope_towards(ivec2 here, ivec2 way, float level) {
  float close_rise = stored(here + way) - level;
  if (close_rise + level >= 1.0) { return vec2(0.0, 4.0); }
  float far_rise = stored(here + way * 2) - level;
  float bend = abs(far_rise - 2.0 * close_rise);
  vec2 found = vec2(close_rise, bend > ROUNDING ? bend + 2.0 * abs(close_rise) : ROUNDING);
  for (int reach = 2; reach <= 32 && bend <= ROUNDING; reach *= 2) {
    found = vec2(far_rise, ROUNDING) / float(reach);
    close_rise = far_rise;
    far_rise = stored(here + way * reach * 2) - level;
    bend = abs(far_rise - 2.0 * close_rise);
  }
  return found;
}

float slope_along(ivec2 here, ivec2 way, float level) {
  vec2 ahead = slope_towards(here, way, level);
  vec2 behind = slope_towards(here, -way, level);
  float doubt = (ahead.y * ahead.y) / (behind.y * behind.y);
  return mix(-behind.x, ahead.x, 1.0 / (1.0 + doubt * doubt));
}

void main() {
  vec2 size = vec2(textureSize(depths, 0));
  ivec2 here = ivec2(uv * size);
  float level = stored(here);
  if (level >= 1.0) {
    result = vec4(vec3(wanted == 0 ? SKY : 0.0), 1.0);
    return;
  }
  float z = level * 2.0 - 1.0;
  bool is_flat = depth_terms.z != 0.0;
  float away = is_flat ? (depth_terms.y - z) / depth_terms.x : depth_terms.y / (z + depth_terms.x);
  vec2 spot = (vec2(here) + 0.5) / size * 2.0 - 1.0;
  vec2 across = (is_flat ? spot - lens.zw : (spot + lens.zw) * away) / lens.xy;
  if (wanted == 0) {
    result = vec4(vec3(away), 1.0);
  }
  else if (wanted == 2) {
    result = camera_to_world * vec4(across, -away, 1.0);
  }
  else {
    vec2 slope = size * vec2(slope_along(here, ivec2(1, 0), level),
                             slope_along(here, ivec2(0, 1), level));
    /* The plane through this pixel, carried from the screen to the camera's space. */
    float facing = is_flat ? -depth_terms.x : dot(slope, spot + lens.zw) - (z + depth_terms.x);
    vec3 outward = normalize(vec3(slope * lens.xy, facing));
    result = vec4((camera_to_world * vec4(outward, 0.0)).xyz, 1.0);
  }
}
"""


def surface_shader() -> FullFrameShader:
    info = gpu.types.GPUShaderCreateInfo()
    info.define("ROUNDING", "2.5e-7")  # four steps of a 24-bit buffer
    info.define("SKY", f"{SKY_DEPTH:.1e}")
    info.push_constant("MAT4", "camera_to_world")
    info.push_constant("VEC4", "lens")
    info.push_constant("VEC4", "depth_terms")
    info.push_constant("INT", "wanted")
    info.sampler(0, "FLOAT_2D", "depths")
    return FullFrameShader(info, _SOURCE)


def in_front_of_everything(framing: Framing, depths: NDArray[np.float32]) -> Framing:
    """An orthographic viewport also sees behind itself, but effects need depths above 0."""
    if not framing.is_orthographic:
        return framing
    projection = framing.projection
    nearest = -(projection.inverted() @ Vector((0, 0, float(depths.min()) * 2 - 1))).z
    sees_behind = (projection.inverted() @ Vector((0, 0, -1))).z > 0
    return framing.set_back(2 / projection[1][1] - nearest) if sees_behind else framing


def surface_passes(
    drawn: FullFrameShader, depths: GPUTexture, framing: Framing, names: list[str]
) -> dict[str, GPUTexture]:
    """A texture for each of these `PASSES`. Normals and positions are the world's, 0 on the sky."""
    x, y, z, w = (framing.projection[row] for row in range(4))
    shift = 3 if framing.is_orthographic else 2
    passes = {name: gpu.types.GPUTexture(framing.size, format="RGBA32F") for name in names}
    for name, target in passes.items():
        drawn.shader.bind()
        drawn.shader.uniform_float("camera_to_world", framing.camera_to_world)
        drawn.shader.uniform_float("lens", (x[0], y[1], x[shift], y[shift]))
        drawn.shader.uniform_float("depth_terms", (z[2], z[3], w[3], 0))
        drawn.shader.uniform_int("wanted", PASSES.index(name))
        drawn.shader.uniform_sampler("depths", depths)
        drawn.fill(target)
    return passes
