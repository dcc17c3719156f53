"""The memory that kernels work in: one channel of a picture, with row 0 at the bottom.

Each row has a margin on both sides, where its end pixels repeat. So a whole vector can be read at
any step from the pixel, with no check for each lane. One spare row lies on top.
"""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray

from .registers import LANES

Plane = NDArray[np.float32]
Size = tuple[int, int]

# Planes that began at the same place in their pages would evict each other from the cache.
_STAGGER, _STAGGERS = 80, 50


def stride_of(width: int) -> int:
    return max(width, LANES) + 2 * LANES


def repeating(texels: Plane) -> Plane:
    """A table, with its first column and row again after its last, and a row to read past them."""
    return np.ascontiguousarray(np.pad(texels, ((0, 2), (0, 1), (0, 0)), "wrap"))


class Planes:
    """Lends planes and takes them back, since fresh memory costs more than most kernels."""

    def __init__(self) -> None:
        self._free: dict[Size, list[Plane]] = defaultdict(list)
        self._made = count()

    def take(self, size: Size) -> Plane:
        if self._free[size]:
            return self._free[size].pop()
        width, height = size
        start = next(self._made) % _STAGGERS * _STAGGER
        memory = np.zeros(start + (height + 1) * stride_of(width), np.float32)
        return memory[start:].reshape(height + 1, -1)[:height, LANES : LANES + width]

    def give_back(self, plane: Plane) -> None:
        height, width = plane.shape
        self._free[width, height].append(plane)
