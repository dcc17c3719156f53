"""Each look's shaders on a graphics card, with no Blender: agreement with numba, and frame time.

    python3 scripts/start.py measurements/graphics_card [PRESET]...

It needs `pip install ".[benchmark]"`, and OpenGL through EGL.
"""

import sys
import timeit
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from rushing_place.backends.arrays import from_blender, pictures_in, to_blender
from rushing_place.backends.cpu import Stylizer
from rushing_place.backends.glsl.source import BLUR, VERTEX, needed_stages, stack_sources
from rushing_place.backends.stages import Stage, Table, frame_numbers
from rushing_place.effects.frame import FRAME_INPUTS
from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.pixel.evaluate import evaluate
from scripts.testbed.traced import traced_frame

if TYPE_CHECKING:
    from moderngl import Texture  # type: ignore[import-not-found, unused-ignore]

IN_BLENDER = False

SIZE = 1920, 1080
INPUTS = traced_frame(*SIZE)


class OnCard:
    """One look on one frame, stage by stage, as `backends.glsl.program` draws it in Blender."""

    def __init__(self, look: Look) -> None:
        self.gl = import_module("moderngl").create_standalone_context(backend="egl", require=430)
        self.sources = stack_sources(look.effects)
        settings = [node for stage in self.sources for node in stage.settings]
        self.values = evaluate(settings, look.numbers() | frame_numbers(INPUTS, *SIZE))
        self.textures: dict[object, Texture] = {}
        self.draws: list[Callable[[], None]] = []
        for stage in needed_stages(self.sources, self.values):
            self._add(stage)
        self.last = self.textures[stage]

    def draw(self) -> None:
        for each in self.draws:
            each()
        self.gl.finish()

    def result(self) -> NDArray[np.uint8]:
        pixels = np.frombuffer(self.last.read(), np.float32).reshape(*SIZE[::-1], 4)
        return from_blender(pixels, INPUTS["image"])

    def _add(self, stage: Stage) -> None:
        source, size = self.sources[stage], [int(self.values[each]) for each in stage.size]
        self.textures[stage] = target = self.gl.texture(size, 4, dtype="f4")
        block = f"layout(binding = 0) uniform Settings {{ vec4 values[{source.slots}]; }} settings;"
        self.draws.append(self.gl.buffer(source.packed(self.values)).bind_to_uniform_block)
        pictures = {f"picture{at}": self._texture(key) for at, key in enumerate(source.pictures)}
        self._add_draw(block + source.text, pictures, target)
        if stage.radius:
            scratch = self.gl.texture(size, 4, dtype="f4")
            for axis, read, written in (((1, 0), target, scratch), ((0, 1), scratch, target)):
                text = "uniform ivec2 axis; uniform float radius;" + BLUR
                radius = self.values[stage.radius]
                self._add_draw(text, {"picture": read}, written, axis=axis, radius=radius)

    def _add_draw(
        self,
        text: str,
        pictures: dict[str, "Texture"],
        target: "Texture",
        **uniforms: float | Sequence[int],
    ) -> None:
        samplers = "".join(
            f"layout(binding = {at}) uniform sampler2D {name};" for at, name in enumerate(pictures)
        )
        program = self.gl.program(
            vertex_shader=f"#version 430\nin vec2 corner; out vec2 uv; {VERTEX}",
            fragment_shader=f"#version 430\nin vec2 uv; out vec4 result; {samplers}{text}",
        )
        for name, value in uniforms.items():
            program[name] = value
        corners = self.gl.buffer(np.array([-1, -1, 3, -1, -1, 3], np.float32))
        self.draws += [partial(each.use, at) for at, each in enumerate(pictures.values())]
        self.draws.append(self.gl.framebuffer(target).use)
        self.draws.append(self.gl.vertex_array(program, corners, "corner").render)

    def _texture(self, key: str | Table | Stage) -> "Texture":
        if key not in self.textures:
            if isinstance(key, Table):
                pixels = key.texture.texels[::-1]
            elif isinstance(key, str):
                name = key.split()[0]  # Each effect has a mask of its own.
                default = np.array([[FRAME_INPUTS[name].default]], np.float32)
                pixels = pictures_in(INPUTS).get(name, default)
            else:
                pixels = np.zeros((1, 1, 1), np.float32)
            self.textures[key] = self.gl.texture(
                pixels.shape[1::-1], 4, to_blender(pixels), dtype="f4"
            )
        return self.textures[key]


def in_numba(name: str) -> NDArray[np.uint8]:
    return Stylizer(load_look(name))(INPUTS)


def main(names: list[str]) -> None:
    with ProcessPoolExecutor() as pool:
        expected = list(pool.map(in_numba, names))
    print("| Look | Pixels that differ | PSNR | Frame time |\n|---|---|---|---|")
    for name, theirs in zip(names, expected, strict=True):
        card = OnCard(load_look(name))
        seconds = min(timeit.repeat(card.draw, number=1, repeat=5))
        error = card.result().astype(float) - theirs
        differs = (np.abs(error) > 2).any(axis=2).mean()
        psnr = 10 * np.log10(255**2 / max(np.mean(error**2), 1e-5))
        print(f"| `{name}` | {differs:.4%} | {psnr:.0f} dB | {seconds * 1000:.1f} ms |", flush=True)
        renderer = card.gl.info["GL_RENDERER"]
        card.gl.release()
    print(f"On {renderer}.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(shipped_looks()))
