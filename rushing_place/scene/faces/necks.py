"""Which surface is a character's neck, and how much smoothing its shade needs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from bpy.types import Object

from .parts import Points

# In radii of the head.
NECK_REACH = 4
_THROAT = (0, 0, -1.3)
_BLUR = 0.8
_MOST_STEPS = 200


class Neck(NamedTuple):
    obj: Object
    steps: int


def find_neck(
    surfaces: Iterable[tuple[Object, Points]], centre: Points, radius: float
) -> Neck | None:
    """Among these triangles, the innermost just below the head."""
    best, least = None, 1.0
    for obj, triangles in surfaces:
        corners = (triangles - centre) / radius
        near = corners[np.linalg.norm(corners, axis=-1).max(axis=1) < NECK_REACH]
        gaps, is_left = np.linalg.norm(near - _THROAT, axis=-1), near[..., 0] > 0
        # An arm may come as near, but on one side only.
        gap = max(gaps[side].min(initial=np.inf) for side in (is_left, ~is_left))
        if gap < least:
            side = np.median(np.linalg.norm(near - np.roll(near, 1, axis=1), axis=-1))
            steps = np.clip(np.rint((_BLUR / max(side, 1e-3)) ** 2), 1, _MOST_STEPS)
            best, least = Neck(obj, int(steps)), gap
    return best
