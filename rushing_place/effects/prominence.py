"""How much a shape in a small frame draws the eye."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .fitting import Floats
from .frame import FURTHEST_SURFACE

_STEP = 0.03
"""What lies this share of a shape's distance behind it is its background."""


class Presence(NamedTuple):
    area: float
    """Its share of the frame."""
    centrality: float
    """1 for a small shape in the middle, and about a half at a third of the width."""
    relief: float
    """The share of its outline that stands in front of what is round it."""
    framing: float
    """The share of the frame's edge that it reaches."""
    distance: float
    remoteness: float
    """Its distance, over the usual distance of all other surfaces."""

    @property
    def prominence(self) -> float:
        return self.area**0.5 * self.centrality * (0.2 + self.relief) * (1 - self.framing) ** 2


def presence_of(covers: NDArray[np.bool_], depth: Floats) -> Presence | None:
    """None if the shape is too small to measure."""
    if covers.sum() < 4:
        return None
    rows, columns = np.nonzero(covers)
    across, up = (columns + 0.5) / covers.shape[1] - 0.5, (rows + 0.5) / covers.shape[0] - 0.5
    centrality = np.exp(-0.5 * ((across / 0.2) ** 2 + (up / 0.35) ** 2)).mean()
    edge = np.concatenate([covers[0], covers[-1], covers[:, 0], covers[:, -1]])
    others = depth[~covers & (depth < FURTHEST_SURFACE)]
    distance = np.median(depth[covers])
    remoteness = distance / (np.median(others) + 1e-6) if others.size else 1
    measures = covers.mean(), centrality, _relief(covers, depth), edge.mean(), distance, remoteness
    return Presence(*map(float, measures))


def _relief(covers: NDArray[np.bool_], depth: Floats) -> float:
    """It compares pixels three apart, since depth and coverage may disagree on the edge itself."""
    steps = []
    for turns in range(4):
        inside, away = np.rot90(covers, turns), np.rot90(depth, turns)
        at_edge = inside[1:-2] & ~inside[2:-1]
        own = np.where(inside[:-3], np.minimum(away[:-3], away[1:-2]), away[1:-2])
        steps.append((away[3:] > own * (1 + _STEP))[at_edge])
    found = np.concatenate(steps)
    return float(found.mean()) if found.size else 0
