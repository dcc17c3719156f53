"""From a pace that changes, to the ground covered and the strides taken."""

import numpy as np
from bpy.types import Scene
from numpy.typing import NDArray

from .gait import MAX_PACE, stride_length

SETTLING = 0.3  # seconds, on each side of a change of pace, in which the gait follows it


def frame_rate(scene: Scene) -> float:
    return scene.render.fps / scene.render.fps_base


class Progress:
    """The distance covered and the strides taken by each of `seconds`, which are evenly spaced."""

    def __init__(self, seconds: NDArray[np.floating], paces: NDArray[np.floating]) -> None:
        paces, interval = np.clip(paces, 0, MAX_PACE), seconds[1] - seconds[0]
        reach = max(1, round(SETTLING / interval))
        window = np.hanning(2 * reach + 3)[1:-1]
        self.seconds, self.pace = seconds, paces
        self.gait_pace = np.convolve(np.pad(paces, reach, "edge"), window / window.sum(), "valid")
        self.distance = _summed(paces) * interval
        self.strides = _summed(paces / stride_length(self.gait_pace)) * interval

    def distance_at(self, strides: NDArray[np.floating] | float) -> NDArray[np.floating]:
        """Beyond the table, strides keep the length that they have at its ends."""
        first, last = stride_length(self.gait_pace[[0, -1]])
        beyond = np.minimum(strides, 0) * first + np.maximum(strides - self.strides[-1], 0) * last
        return np.interp(strides, self.strides, self.distance) + beyond


def _summed(rates: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.concatenate([[0], np.cumsum((rates[1:] + rates[:-1]) / 2)])
