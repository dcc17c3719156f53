"""Running steps as kernels, over all cores."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...files import writing
from ...pixel.evaluate import evaluate
from ...pixel.graph import Node
from ...pixel.sampling import blur_weights
from ..arrays import white_of
from ..fetches import Stored, Table
from .blur import BLUR, new_line
from .disk import kernels_folder, table_texels
from .expressions import Layout
from .kernels import compiled
from .planes import Plane, Planes, Size, repeating
from .registers import LANES
from .scheduling import schedule
from .source import KernelSource

_CORES = os.cpu_count() or 1
_POOL = ThreadPoolExecutor(_CORES, thread_name_prefix="kernel")


class Program:
    """The kernels that work out a graph from pictures of these layouts.

    The last writes one picture if it has an `output`, or else a plane for each channel.
    """

    def __init__(
        self, graph: Sequence[Node], layouts: Mapping[str, Layout], output: Layout | None = None
    ) -> None:
        self.steps, self.output = schedule(graph), output
        self.texts = {
            step: KernelSource(step, layouts, output if step is self.steps[-1] else None).text()
            for step in self.steps
            if not step.radius
        }
        self.last_readers = {source: step for step in self.steps for source in step.sources}


class Runner:
    """Holds the planes that steps write and read. Use it from one thread."""

    def __init__(self, textures: Mapping[str, Plane]) -> None:
        self._textures = textures
        self._tables: dict[Table, Plane] = {}
        self._planes = Planes()

    def run(
        self, program: Program, pictures: Mapping[str, NDArray[Any]], numbers: Mapping[str, float]
    ) -> NDArray[Any]:
        """The result, with row 0 at the top. `numbers` has its size."""
        values = evaluate([node for step in program.steps for node in step.settings], numbers)
        pictures = {name: _a_vector_wide(each) for name, each in pictures.items()}
        held: dict[Stored, Plane] = {}
        for step in program.steps:
            size = width, height = int(values[step.size[0]]), int(values[step.size[1]])
            sources = [
                self._table(each) if isinstance(each, Table) else held[each]
                for each in step.sources
            ]
            if step is program.steps[-1] and (output := program.output):
                targets = [np.empty((height, max(width, LANES), output.channels), output.dtype)]
            else:
                targets = [self._planes.take(size) for _ in step.stored]
            if step.radius:
                for source, target in zip(sources, targets, strict=True):
                    _blur(source, target, blur_weights(values[step.radius]))
            else:
                arrays = [*(pictures[name] for name in step.pictures), *sources, *targets]
                uniforms = np.array([values[each] for each in step.uniforms], np.float32)
                strides = [each.strides[0] // each.itemsize for each in arrays]
                _run(program.texts[step], [arrays] * _CORES, strides, uniforms, size)
            if step is not program.steps[-1]:
                held |= zip(step.stored, targets, strict=True)
            for each in [each for each in held if program.last_readers.get(each, step) is step]:
                self._planes.give_back(held.pop(each))
        if program.output:
            return np.ascontiguousarray(targets[0][:, :width])
        for plane in targets:
            self._planes.give_back(plane)
        return np.dstack([plane[::-1] for plane in targets])

    def _table(self, table: Table) -> Plane:
        if table not in self._tables:
            own = self._textures.get(table.key)
            self._tables[table] = repeating(table_texels(table.texture) if own is None else own)
        return self._tables[table]


def layout_of(picture: NDArray[Any]) -> Layout:
    return Layout(picture.shape[2], picture.dtype.name, white_of(picture.dtype))


def _a_vector_wide(picture: NDArray[Any]) -> NDArray[Any]:
    lacking = LANES - picture.shape[1]
    return np.pad(picture, ((0, 0), (0, lacking), (0, 0))) if lacking > 0 else picture


def _blur(source: Plane, target: Plane, weights: Plane) -> None:
    (height, width), reach = source.shape, len(weights) // 2
    arrays = [[source, target, new_line(width, reach)] for _ in range(_CORES)]
    _run(BLUR, arrays, [source.strides[0] // source.itemsize, reach], weights, (width, height))


def _run(
    source: str,
    arrays: Sequence[Sequence[NDArray[Any]]],
    strides: Sequence[int],
    uniforms: Plane,
    size: Size,
) -> None:
    """Each core takes a band of rows, and one of the lists of arrays."""
    kernel = compiled(source)
    addresses = np.array([[array.ctypes.data for array in each] for each in arrays], np.uint64)
    tables = np.array(strides, np.int64), uniforms
    given = *(table.ctypes.data for table in tables), *size
    rows = pairwise(size[1] * band // _CORES for band in range(_CORES + 1))
    bands = [
        _POOL.submit(kernel, own.ctypes.data, *given, *band)
        for own, band in zip(addresses, rows, strict=True)
    ]
    try:
        # numba compiles a kernel, and saves it, at its first call.
        with writing(f"in {kernels_folder()}"):
            for band in bands:
                band.result()
    finally:
        wait(bands)  # A kernel holds only addresses, so its arrays must outlive it.
