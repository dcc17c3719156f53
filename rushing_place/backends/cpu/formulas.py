"""A pass's formula on arrays."""

from collections.abc import Mapping

import numpy as np

from ...effects.passes.ingredients import INGREDIENTS
from ...pixel.flatten import Channels, flatten, scalar_inputs
from ...pixel.graph import Node, constant
from ..stages import FRAME_SIZE, plan
from .running import WIDEST, Plane, Program, Runner, layout_of
from .source import KernelSource, Layout


class Formula:
    """Takes ingredients by name, with row 0 at the top. Those not given have their defaults."""

    def __init__(self, graph: Node) -> None:
        self._graph, self._runner = graph, Runner({})
        self._programs: dict[tuple[tuple[str, Layout], ...], Program] = {}

    def __call__(self, given: Mapping[str, Plane]) -> Plane:
        pictures = {name: np.ascontiguousarray(given[name]) for name in sorted(given)}
        layouts = {name: layout_of(each) for name, each in pictures.items()}
        if (key := tuple(layouts.items())) not in self._programs:
            self._programs[key] = self._program(layouts)
        height, width, _ = given["picture"].shape
        planes = np.empty((self._graph.channels, height, width), np.float32)
        numbers = {"size.0": width, "size.1": height}
        self._runner.run(self._programs[key], list(pictures.values()), numbers, list(planes))
        return np.dstack(list(planes))[::-1]

    def _program(self, layouts: Mapping[str, Layout]) -> Program:
        def channels(whole: Node) -> Channels:
            name = whole.detail.name
            if name in layouts or name == "has_air":
                return scalar_inputs(name, whole.channels, varies=name in layouts)
            if name == "size":
                return (*FRAME_SIZE, constant(0))
            return tuple(map(constant, INGREDIENTS[name].default))

        stages = plan(flatten(channels, {"has_air.0": 1})(self._graph), WIDEST)
        return [(each, KernelSource(each, layouts, None).text()) for each in stages]
