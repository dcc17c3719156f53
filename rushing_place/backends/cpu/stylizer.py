"""Running a look's kernels on frames."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from ...effects.frame import FRAME_INPUTS
from ...effects.fusing import stack_graph
from ...effects.look import Look
from ..arrays import pictures_in
from ..stages import frame_numbers, texture_numbers
from .expressions import Layout
from .running import Program, Runner, layout_of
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
        self._programs: dict[frozenset[tuple[str, Layout]], Program] = {}
        self._runner = Runner(self._textures)

    def __call__(self, inputs: Mapping[str, Any]) -> NDArray[Any]:
        pictures = pictures_in(inputs)
        height, width, _ = pictures["image"].shape
        program = self._program({name: layout_of(each) for name, each in pictures.items()})
        numbers = self._numbers | frame_numbers(inputs, width, height)
        return self._runner.run(program, pictures, numbers)

    def _program(self, layouts: dict[str, Layout]) -> Program:
        key = frozenset(layouts.items())
        if key not in self._programs:
            output = layouts["image"]._replace(channels=max(layouts["image"].channels, 3))
            graph = stack_graph(self._effects, self._numbers | _absent(layouts))
            self._programs[key] = Program(graph[: output.channels], layouts, output)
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
