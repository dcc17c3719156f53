"""Stylise frames for the command, one after another, with a back end that needs Blender."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from json import loads
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..effects.presets import load_look
from ..files import writing
from ..messages import send

BACKENDS = {"gpu": "..backends.glsl.arrays", "compositor": "..scene.compositing.stylizer"}


def serve_frames(backend: str) -> None:
    """Each line of standard input names a preset, a file of inputs and a file for the result."""

    @cache
    def stylizer(preset: str) -> Callable[[dict[str, Any]], NDArray[Any]]:
        return import_module(BACKENDS[backend], __package__).Stylizer(load_look(preset))

    for request in map(loads, sys.stdin.buffer):
        with np.load(request["inputs"]) as saved:
            inputs = {name: array if array.ndim else array.item() for name, array in saved.items()}
        result = stylizer(request["preset"])(inputs)
        with writing(request["result"]):
            np.save(request["result"], result)
        send("stylized")
