"""The shaders on arrays, for footage."""

from collections.abc import Mapping
from typing import Any

import gpu
import numpy as np
from numpy.typing import NDArray

from ...blender.images import load_for, taken_pixels
from ...effects.look import Look
from ..arrays import from_blender, pictures_in, to_blender
from .program import Program, upload


class Stylizer:
    """Takes and gives the arrays that `backends.arrays` describes."""

    def __init__(self, look: Look) -> None:
        gpu.init()
        self._numbers = look.numbers()
        self._program = Program(look.effects)
        self._textures = {
            key: upload(taken_pixels(load_for(look.image_parameter(key), path)))
            for key, path in look.image_paths().items()
        }

    def __call__(self, inputs: Mapping[str, Any]) -> NDArray[Any]:
        pictures = pictures_in(inputs)
        textures = {name: upload(to_blender(picture)) for name, picture in pictures.items()}
        result = self._program.run(self._numbers, {**inputs, **textures, **self._textures})
        buffer = result.read()
        buffer.dimensions = result.height * result.width * 4
        pixels = np.asarray(buffer, np.float32).reshape(result.height, result.width, 4)
        return from_blender(pixels, pictures["image"])
