"""Running a look's kernels on frames, over all cores."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...effects.frame import FRAME_INPUTS
from ...effects.fusing import stack_graph
from ...effects.look import Look
from ...files import writing
from ...pixel.evaluate import evaluate
from ...pixel.sampling import blur_weights
from ..arrays import pictures_in, white_of
from ..stages import Stage, Stored, Table, frame_numbers, plan, texture_numbers
from . import blur
from .disk import kernels_folder, table_plane
from .kernels import compiled
from .source import KernelSource, Layout
from .textures import read_texture

_CORES = os.cpu_count() or 1
_POOL = ThreadPoolExecutor(_CORES, thread_name_prefix="kernel")
_WIDEST = 8

Plane = NDArray[np.float32]


class Stylizer:
    """Takes and gives the arrays that `backends.arrays` describes. Use it from one thread."""

    def __init__(self, look: Look) -> None:
        self._numbers = look.numbers()
        self._textures = {key: read_texture(path) for key, path in look.image_paths().items()}
        for key, texels in self._textures.items():
            self._numbers |= texture_numbers(key, *texels.shape[1::-1])
        self._effects = look.effects
        self._programs: dict[Any, list[tuple[Stage, str]]] = {}
        self._planes: dict[Stored | Table | None, Plane] = {}

    def __call__(self, inputs: Mapping[str, Any]) -> NDArray[Any]:
        pictures = pictures_in(inputs)
        image = pictures["image"]
        height, width, channels = image.shape
        result = np.empty((height, width, max(channels, 3)), image.dtype)
        program = self._program({name: _layout(each) for name, each in pictures.items()})
        settings = [node for stage, _ in program for node in stage.settings]
        values = evaluate(settings, self._numbers | frame_numbers(inputs, width, height))

        for stage, source in program:
            size = int(values[stage.size[0]]), int(values[stage.size[1]])
            last = stage is program[-1][0]
            targets = [result] if last else [self._plane(each, size) for each in stage.stored]
            sources = [self._source(each) for each in stage.sources]
            arrays = [*pictures.values(), *sources, *targets]
            uniforms = [values[node] for node in stage.uniforms]
            _run(source, arrays, [plane.shape[1] for plane in sources], uniforms, size)
            if stage.radius:
                weights, scratch = blur_weights(values[stage.radius]), self._plane(None, size)
                for plane in targets:
                    _run(blur.ACROSS, [plane, scratch], [len(weights) // 2], weights, size)
                    _run(blur.UPWARD, [scratch, plane], [len(weights) // 2], weights, size)
        return result

    def _program(self, layouts: dict[str, Layout]) -> list[tuple[Stage, str]]:
        key = tuple(layouts.items())
        if key not in self._programs:
            output = layouts["image"]._replace(channels=max(layouts["image"].channels, 3))
            graph = stack_graph(self._effects, self._numbers | _absent(layouts))
            stages = plan(graph[: output.channels], _WIDEST)
            self._programs[key] = [
                (each, KernelSource(each, layouts, output if each is stages[-1] else None).text())
                for each in stages
            ]
        return self._programs[key]

    def _plane(self, key: Stored | None, size: tuple[int, int]) -> Plane:
        """Planes are kept from frame to frame, since fresh memory costs more than most kernels."""
        if key not in self._planes or self._planes[key].shape != size[::-1]:
            self._planes[key] = np.empty(size[::-1], np.float32)
        return self._planes[key]

    def _source(self, source: Stored | Table) -> Plane:
        if isinstance(source, Table) and source not in self._planes:
            own = self._textures.get(source.key)
            self._planes[source] = (
                table_plane(source.texture, source.channel)
                if own is None
                else own[..., source.channel].copy()
            )
        return self._planes[source]


def _absent(layouts: Mapping[str, Layout]) -> dict[str, float]:
    """The defaults of passes that were not given, and of a missing alpha."""
    return {
        f"{name}.{channel}": number
        for name, declared in FRAME_INPUTS.items()
        for channel, number in enumerate(declared.default)
        if declared.varies and name not in ("pixel", "source")
        if name not in layouts or channel >= max(layouts[name].channels, 3)
    }


def _layout(picture: NDArray[Any]) -> Layout:
    return Layout(picture.shape[2], picture.dtype.name, white_of(picture.dtype))


def _run(
    source: str,
    arrays: Sequence[NDArray[Any]],
    widths: Sequence[int],
    uniforms: Sequence[float] | Plane,
    size: tuple[int, int],
) -> None:
    kernel = compiled(source)
    addresses = np.array([array.ctypes.data for array in arrays], np.uint64)
    given = addresses, np.array(widths, np.int32), np.array(uniforms, np.float32), *size
    rows = [size[1] * band // _CORES for band in range(_CORES + 1)]
    bands = [_POOL.submit(kernel, *given, first, end) for first, end in pairwise(rows)]
    try:
        # numba compiles a kernel, and saves it, at its first call.
        with writing(f"in {kernels_folder()}"):
            for band in bands:
                band.result()
    finally:
        wait(bands)  # A kernel holds only addresses, so its arrays must outlive it.
