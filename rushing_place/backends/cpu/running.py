"""Running stages as kernels, over all cores."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...files import writing
from ...pixel.evaluate import evaluate
from ...pixel.sampling import blur_weights
from ..arrays import white_of
from ..stages import Stage, Stored, Table
from . import blur
from .disk import kernels_folder, table_plane
from .kernels import compiled
from .source import Layout

_CORES = os.cpu_count() or 1
_POOL = ThreadPoolExecutor(_CORES, thread_name_prefix="kernel")
WIDEST = 8

Plane = NDArray[np.float32]
Program = list[tuple[Stage, str]]
"""Each stage, with its kernel's source."""


class Runner:
    """Holds the planes that stages write and read. Use it from one thread."""

    def __init__(self, textures: Mapping[str, Plane]) -> None:
        self._textures = textures
        self._planes: dict[Stored | Table | None, Plane] = {}

    def run(
        self,
        program: Program,
        pictures: Sequence[NDArray[Any]],
        numbers: Mapping[str, float],
        results: Sequence[NDArray[Any]],
    ) -> None:
        """The last stage writes the results."""
        values = evaluate([node for stage, _ in program for node in stage.settings], numbers)
        for stage, source in program:
            size = int(values[stage.size[0]]), int(values[stage.size[1]])
            last = stage is program[-1][0]
            targets = results if last else [self._plane(each, size) for each in stage.stored]
            sources = [self._source(each) for each in stage.sources]
            arrays = [*pictures, *sources, *targets]
            uniforms = [values[node] for node in stage.uniforms]
            _run(source, arrays, [plane.shape[1] for plane in sources], uniforms, size)
            if stage.radius:
                weights, scratch = blur_weights(values[stage.radius]), self._plane(None, size)
                for plane in targets:
                    _run(blur.ACROSS, [plane, scratch], [len(weights) // 2], weights, size)
                    _run(blur.UPWARD, [scratch, plane], [len(weights) // 2], weights, size)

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


def layout_of(picture: NDArray[Any]) -> Layout:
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
    tables = addresses, np.array(widths, np.int32), np.array(uniforms, np.float32)
    given = *(table.ctypes.data for table in tables), *size
    rows = [size[1] * band // _CORES for band in range(_CORES + 1)]
    bands = [_POOL.submit(kernel, *given, first, end) for first, end in pairwise(rows)]
    try:
        # numba compiles a kernel, and saves it, at its first call.
        with writing(f"in {kernels_folder()}"):
            for band in bands:
                band.result()
    finally:
        wait(bands)  # A kernel holds only addresses, so its arrays must outlive it.
