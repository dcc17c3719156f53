"""Painting and erasing by hand."""

import copy
import math
from collections.abc import Iterable, Sequence

import numpy as np
from bpy.types import Object

from ...blender.names import RP_BRUSHES
from . import store
from .box import checked, editable_mask, touches
from .tiles import ERASE, PAINT, Dab

_SPACING = 0.25  # of the radius


class Stroke:
    """Paint that shows as it is made, and lasts once it is finished."""

    def __init__(self, canvas: Object, radius: float, softness: float, erase: bool = False) -> None:
        self.canvas, self.mask = canvas, editable_mask(canvas)
        self.radius = checked("radius", radius, 0, 1e5)
        self.softness = checked("softness", softness, 0, 1)
        self.kind = ERASE if erase else PAINT
        self.tiles = store.read_tiles(self.mask)
        self._before = copy.deepcopy(self.tiles)
        self.dabs: list[Dab] = []
        self._last: Dab | None = None

    def reach(self, point: Sequence[float]) -> None:
        """Draw a line to here from the last point, or make one dab if the brush was lifted."""
        x, y, z = (checked("A point", float(part), -1e6, 1e6) for part in point)
        end = Dab(x, y, z, self.radius, self.softness, self.kind)
        for dab in between(self._last, end, self.tiles.cell) if self._last else [end]:
            if touches(self.canvas, dab[:3], dab.radius):
                store.check_dab_count(store.dab_count(self.mask) + len(self.dabs) + 1)
                self.tiles.apply(dab)
                self.dabs.append(dab)
        self._last = end

    def lift(self) -> None:
        self._last = None

    def show(self) -> None:
        store.show_tiles(self.mask, self.tiles)

    def abandon(self) -> None:
        store.keep(self.mask, self._before, [], after_others=True)

    def finish(self) -> None:
        store.keep(self.mask, self.tiles, self.dabs, after_others=True)


def paint(
    canvas: Object,
    points: Iterable[Sequence[float]],
    radius: float,
    softness: float = 0.5,
    erase: bool = False,
) -> None:
    """One stroke through these points in the world. Its border lies `radius` from them."""
    stroke = Stroke(canvas, radius, softness, erase)
    for point in points:
        stroke.reach(point)
    stroke.finish()


def clear(canvas: Object) -> None:
    mask = editable_mask(canvas)
    store.repaint(mask, [], store.cell_size(mask))
    mask.pop(RP_BRUSHES, None)


def between(start: Dab, end: Dab, cell: float) -> list[Dab]:
    """Dabs after `start` and up to `end`, close enough to leave an even line."""
    gap = max((start.radius + end.radius) / 2, cell) * _SPACING
    count = max(math.ceil(math.dist(start[:3], end[:3]) / gap), 1)
    store.check_dab_count(count)
    return list(map(Dab._make, np.linspace(start, end, count + 1)[1:].tolist()))
