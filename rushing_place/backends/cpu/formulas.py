"""A pass's formula on arrays."""

from collections.abc import Mapping

import numpy as np

from ...effects.passes.ingredients import FACTS, INGREDIENTS
from ...pixel.flatten import Channels, flatten, scalar_inputs
from ...pixel.graph import Node, constant
from ..fetches import FRAME_SIZE
from .expressions import Layout
from .planes import Plane
from .running import Program, Runner, layout_of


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
        numbers = {"size.0": width, "size.1": height}
        return self._runner.run(self._programs[key], pictures, numbers)

    def _program(self, layouts: Mapping[str, Layout]) -> Program:
        def channels(whole: Node) -> Channels:
            name = whole.detail.name
            if name in layouts or name in FACTS:
                return scalar_inputs(name, whole.channels, varies=name in layouts)
            if name == "size":
                return (*FRAME_SIZE, constant(0))
            return tuple(map(constant, INGREDIENTS[name].default))

        facts = {f"{name}.0": 1 for name in FACTS}
        return Program(flatten(channels, facts)(self._graph), layouts)
