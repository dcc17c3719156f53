"""From a viewport's scene to the stylised frame. Live Preview and playblasts share this."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, cast

import gpu
import numpy as np
from bpy.types import Scene
from gpu.types import GPUTexture
from mathutils import Color

from ...backends.glsl.program import FullFrameShader, Program
from ...blender.originals import changed
from ...effects.effect import Effect
from ...effects.frame import camera_inputs
from ...effects.fusing import own_mask
from ...effects.look import Look
from ...effects.passes.inputs import SHADE_LIGHT
from ...scene.compositing.mattes import chosen, rendered_names
from ...scene.compositing.stack import effect_nodes, own_images
from ...scene.compositing.subject import subject_of
from .capture import Capture, Viewport, background_colours
from .framing import Framing
from .geometry_passes import GeometryShaders, geometry_passes
from .light_passes import LightPasses
from .meshes import Meshes
from .textures import colour_source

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
        self.geometry = GeometryShaders()
        self.light = LightPasses()
        self._programs: dict[Sequence[type[Effect]], Program] = {}

    def program(self, look: Look) -> Program:
        program = self._programs.pop(look.effects, None) or Program(look.effects)
        self._programs = dict([*self._programs.items(), (look.effects, program)][-_KEPT_PROGRAMS:])
        return program


class Painter:
    """Paints one viewport's frames, and holds their textures."""

    def __init__(self, shaders: Shaders, size: tuple[int, int]) -> None:
        self._shaders = shaders
        self._meshes = Meshes()
        self._effects: Sequence[type[Effect]] = ()
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.capture = Capture(size)
        self._image = gpu.types.GPUTexture(size, format="RGBA16F")

    def paint(
        self, look: Look, viewport: Viewport, framing: Framing, rough: bool = False
    ) -> GPUTexture:
        """The frame as displayed, in a texture that the next one overwrites."""
        if look.effects != self._effects:
            self._program = self._shaders.program(look).twin()
            self._effects = look.effects
        scene = viewport.depsgraph.scene
        textures = {key: gpu.texture.from_image(image) for key, image in own_images(scene).items()}
        shade_below = cast(float, look.steps[0].values["shade_below"])
        inputs = self.frame_inputs(
            look.frame_inputs(), _masks(look, scene), viewport, framing, rough, shade_below
        )
        with plain_drawing():
            return self._program.run(look.numbers(), inputs | textures)

    def frame_inputs(
        self,
        names: Collection[str],
        masks: Mapping[str, Collection[str]],
        viewport: Viewport,
        framing: Framing,
        rough: bool = False,
        shade_below: float = SHADE_LIGHT,
    ) -> dict[str, object]:
        """The picture, the camera, these other inputs, and a mask of each set of objects' names."""
        shaders, capture = self._shaders, self.capture
        inputs: dict[str, object] = {"image": self._image}
        inputs |= camera_inputs(np.array(framing.camera_to_world), np.array(framing.projection))
        if "frame_number" in names:
            inputs["frame_number"] = viewport.depsgraph.scene.frame_current
        with changed(viewport.space.shading, color_type=colour_source(viewport)):
            capture.draw(viewport, framing, rough)
            with plain_drawing():
                self._fill_background(background_colours(viewport)[0])
                inputs |= geometry_passes(
                    names, masks, shaders.geometry, self._meshes, capture, viewport, framing
                )
                return inputs | shaders.light.passes(
                    names, self._image, capture, viewport, framing, shade_below
                )

    def _fill_background(self, colour: Color) -> None:
        drawn = self._shaders.over_background
        drawn.shader.bind()
        drawn.shader.uniform_float("background", colour[:])
        drawn.shader.uniform_sampler("picture", self.capture.colour)
        drawn.fill(self._image)


def _masks(look: Look, scene: Scene) -> dict[str, set[str]]:
    """The names of the subject and of each effect's objects. Zone View has fewer steps."""
    subject = rendered_names(subject_of(scene)) if "subject" in look.frame_inputs() else []
    return ({"subject": set(subject)} if subject else {}) | {
        own_mask(index): set(rendered_names(chosen(node)))
        for index, (step, node) in enumerate(zip(look.steps, effect_nodes(scene), strict=False))
        if step.values["enabled"] and step.values.get("masked")
    }
