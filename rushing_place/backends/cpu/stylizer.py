"""Running a look's kernels on frames."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...effects.frame import FRAME_INPUTS
from ...effects.fusing import stack_graph
from ...effects.look import Look
from ..arrays import pictures_in
from ..stages import frame_numbers, plan, texture_numbers
from .running import WIDEST, Program, Runner, layout_of
from .source import KernelSource, Layout
from .textures import read_texture


class Stylizer:
    """Takes and gives the arrays that `backends.arrays` describes. Use it from one thread."""

    def __init__(self, look: Look) -> None:
        self._numbers = look.numbers()
        self._textures = {
            key: read_texture(path, look.image_parameter(key))
            for key, path in look.image_paths().items()
        }
        for key, texels in self._textures.items():
            self._numbers |= texture_numbers(key, *texels.shape[1::-1])
        self._effects = look.effects
        self._programs: dict[Any, Program] = {}
        self._runner = Runner(self._textures)

    def __call__(self, inputs: Mapping[str, Any]) -> NDArray[Any]:
        # A kernel's text holds the pictures' order, and another text would be compiled anew.
        pictures = dict(sorted(pictures_in(inputs).items()))
        image = pictures["image"]
        height, width, channels = image.shape
        result = np.empty((height, width, max(channels, 3)), image.dtype)
        program = self._program({name: layout_of(each) for name, each in pictures.items()})
        numbers = self._numbers | frame_numbers(inputs, width, height)
        self._runner.run(program, list(pictures.values()), numbers, [result])
        return result

    def _program(self, layouts: dict[str, Layout]) -> Program:
        key = tuple(layouts.items())
        if key not in self._programs:
            output = layouts["image"]._replace(channels=max(layouts["image"].channels, 3))
            graph = stack_graph(self._effects, self._numbers | _absent(layouts))
            stages = plan(graph[: output.channels], WIDEST)
            self._programs[key] = [
                (each, KernelSource(each, layouts, output if each is stages[-1] else None).text())
                for each in stages
            ]
        return self._programs[key]


def _absent(layouts: Mapping[str, Layout]) -> dict[str, float]:
    """The defaults of passes that were not given, and of a missing alpha."""
    return {
        f"{name}.{channel}": number
        for name, declared in FRAME_INPUTS.items()
        for channel, number in enumerate(declared.default)
        if declared.varies and name not in ("pixel", "source")
        if name not in layouts or channel >= max(layouts[name].channels, 3)
    }
