"""A surface's own colour, the light on it, and haze, from more drawings of the viewport."""

from collections.abc import Collection
from functools import cached_property

import gpu
from bpy.types import Depsgraph, Material, World
from gpu.types import GPUTexture

from ...backends.glsl.program import FullFrameShader
from ...effects.colour import LUMINANCE
from ...effects.passes.colour_and_light import HALF_BRIGHT
from ...effects.passes.inputs import SHADE_LIGHT
from ...scene.look import exposure_socket
from .capture import Capture, Viewport
from .framing import Framing

PASSES = ("surface_colour", "light", "haze", "brightness")
"""The shader numbers them in this order."""

LIGHT_OF = """
vec3 light_of(vec3 shown) {
  vec3 curved = pow((shown + 0.055) / 1.055, vec3(2.4));
  return mix(shown / 12.92, curved, step(vec3(0.04045), shown));
}
"""

_BRIGHTNESS_OF = f"""
float brightness_of(vec3 picture) {{
  float light = dot(picture, vec3{LUMINANCE});
  return sqrt(light / (light + {HALF_BRIGHT}));
}}
"""

_SOLID_SHADE = 0.125
"""Solid's lamps are dim, and no fit was made for them. They give a floor 0.2, and a wall 0.5."""

# Well above that the light rises more slowly, or all that faces the view would be a highlight.
_AS_DAYLIGHT = f"""
vec3 as_daylight(vec3 studio) {{
  float level = dot(studio, vec3{LUMINANCE}) + 1e-6, over_shade = level / {_SOLID_SHADE};
  return studio / level * shade_below * min(over_shade, mix(1.5, over_shade, 0.3));
}}
"""

# What has no colour of its own, such as metal, emission or the sky, is its picture under white
# light. A channel that the colour lacks says nothing of the light, and takes that of the others.
_SOURCE = """
void main() {
  ivec2 here = ivec2(uv * vec2(textureSize(whole, 0)));
  vec3 picture = max(texelFetch(whole, here, 0).rgb, 0.0);
  vec4 own = max(texelFetch(share, here, 0), 0.0);
  if (wanted == 2) {
    result = vec4(vec3(min(dot(own.rgb, vec3(1.0)) / (dot(picture, vec3(1.0)) + 1e-6), 1.0)), 1.0);
    return;
  }
  picture = exposed > 0.0 ? picture * exposed : light_of(picture);
  if (wanted == 3) {
    result = vec4(vec3(brightness_of(picture)), 1.0);
    return;
  }
  vec3 colour = own.rgb + picture * max(1.0 - own.a, 0.0);
  colour = dot(colour, vec3(1.0)) < 0.003 ? picture : colour;
  float overall = (dot(picture, vec3(1.0)) + 1e-6) / (dot(colour, vec3(1.0)) + 1e-6);
  vec3 lacking = (max(colour.r, max(colour.g, colour.b)) - colour) * 0.5 + 0.003;
  vec3 light = (picture + overall * lacking) / (colour + lacking);
  result = vec4(wanted == 0 ? colour : exposed > 0.0 ? light : as_daylight(light), 1.0);
}
"""


class LightPasses:
    @cached_property
    def _drawn(self) -> FullFrameShader:
        info = gpu.types.GPUShaderCreateInfo()
        info.push_constant("INT", "wanted")
        info.push_constant("FLOAT", "exposed")
        info.push_constant("FLOAT", "shade_below")
        info.sampler(0, "FLOAT_2D", "whole")
        info.sampler(1, "FLOAT_2D", "share")
        return FullFrameShader(info, LIGHT_OF + _BRIGHTNESS_OF + _AS_DAYLIGHT + _SOURCE)

    def passes(
        self,
        names: Collection[str],
        image: GPUTexture,
        capture: Capture,
        viewport: Viewport,
        framing: Framing,
        shade_below: float,
    ) -> dict[str, GPUTexture]:
        """Those of these that are among `PASSES`. With no volume in view, haze is left out."""
        found: dict[str, GPUTexture] = {}
        shading = viewport.space.shading
        if lit := [name for name in ("surface_colour", "light") if name in names]:
            unlit: dict[str, object] = {"render_pass": "DIFFUSE_COLOR"}
            if shading.type == "SOLID":
                unlit = {"light": "FLAT", "show_object_outline": False}
                unlit |= {"show_shadows": False, "show_cavity": False}
            colour = capture.draw_linear(viewport, framing, "colour", **unlit)
            if "light" in lit and shading.type != "SOLID":
                # A view transform would bend the light, and move the edge of the shade.
                lit.remove("light")
                whole = capture.draw_linear(viewport, framing, "COMBINED", render_pass="COMBINED")
                exposure = exposure_socket(viewport.depsgraph.scene)
                exposed = 2 ** (exposure.default_value if exposure else 0)
                if not (shading.use_scene_lights or shading.use_scene_world):
                    exposed = shade_below / SHADE_LIGHT  # The fit was not for this light either.
                found["light"] = self._filled("light", whole, colour, exposed)
            found |= {
                name: self._filled(name, image, colour, shade_below=shade_below) for name in lit
            }
        if "brightness" in names:  # The picture will do, and another drawing would be aliased.
            found["brightness"] = self._filled("brightness", image, image)
        if "haze" in names and shading.type != "SOLID" and _has_volumes(viewport.depsgraph):
            whole, share = (
                capture.draw_linear(viewport, framing, name, render_pass=name)
                for name in ("COMBINED", "VOLUME_LIGHT")
            )
            found["haze"] = self._filled("haze", whole, share)
        return found

    def _filled(
        self,
        name: str,
        whole: GPUTexture,
        share: GPUTexture,
        exposed: float = 0,
        shade_below: float = 0,
    ) -> GPUTexture:
        """With `exposed`, the whole picture is linear, and is multiplied by that."""
        target = gpu.types.GPUTexture((whole.width, whole.height), format="RGBA32F")
        self._drawn.shader.bind()
        self._drawn.shader.uniform_int("wanted", PASSES.index(name))
        self._drawn.shader.uniform_float("exposed", exposed)
        self._drawn.shader.uniform_float("shade_below", shade_below)
        self._drawn.shader.uniform_sampler("whole", whole)
        self._drawn.shader.uniform_sampler("share", share)
        self._drawn.fill(target)
        return target


def _has_volumes(depsgraph: Depsgraph) -> bool:
    trees = (each.node_tree for each in depsgraph.ids if isinstance(each, Material | World))
    outputs = (tree.get_output_node("EEVEE") for tree in trees if tree)
    is_linked = any(output.inputs["Volume"].is_linked for output in outputs if output)
    return is_linked or any(each.type == "VOLUME" for each in depsgraph.objects)
