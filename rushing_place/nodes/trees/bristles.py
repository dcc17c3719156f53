"""Brush masks, painted bristle by bristle. Paint is above one half, and brighter where thicker."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SIZE = 256
Array = NDArray[np.floating]


class Stroke(NamedTuple):
    """A stroke that runs up the mask. Its measures are shares of the mask's side."""

    middle: float
    width: float
    start: float
    end: float
    bow: float
    dryness: float  # the share of its length over which the paint runs out


MASKS = {
    "Leaf A": [Stroke(0.47, 0.86, 0.02, 1.0, 0.07, 0.45)],
    "Leaf B": [Stroke(0.3, 0.52, 0.02, 0.86, -0.05, 0.4), Stroke(0.7, 0.5, 0.2, 1.0, 0.05, 0.5)],
    "Bark A": [Stroke(0.5, 0.88, 0.01, 1.0, 0.04, 0.8)],
    "Bark B": [Stroke(0.33, 0.56, 0.01, 0.9, 0.06, 0.7), Stroke(0.75, 0.4, 0.15, 1.0, -0.04, 0.9)],
}


def brush_mask(name: str) -> Array:
    random = np.random.default_rng(list(name.encode()))
    return np.max([_painted(stroke, random) for stroke in MASKS[name]], axis=0)


def _painted(stroke: Stroke, random: np.random.Generator) -> Array:
    y, x = (np.mgrid[:SIZE, :SIZE] + 0.5) / SIZE
    travel = (y - stroke.start) / (stroke.end - stroke.start)

    def noise(across: Array, bristles: float, changes: float = 0) -> Array:
        return _noise(random, (across + 1) / 2 * bristles, travel * changes)

    # The brush is pressed down, swings a little, and narrows as it lifts.
    centre = stroke.middle + stroke.bow * (np.sin(travel * np.pi) * 2 - 1)
    pressure = 1 - 0.45 * np.clip(travel - 0.3, 0, 1) ** 1.5 - 0.08 * noise(x * 0, 0, 7)
    across = (x - centre) / (stroke.width / 2 * pressure)
    hairs, tufts = 40 * stroke.width, 8 * stroke.width
    landing = 0.26 * (1 - np.sqrt(1 - np.minimum(across**2, 1))) + 0.03 * noise(across, hairs / 2)
    lifting = 1.08 - 0.22 * across**2 - 0.2 * noise(across, tufts) - 0.12 * noise(across, hairs)
    inside = np.minimum(
        (1 - np.abs(across)) * 6, np.minimum(travel - landing, lifting - travel) * 20
    )

    load = 0.55 * noise(across, hairs, 2) + 0.45 * noise(across, tufts, 1.5)
    dry = np.clip(1 - (lifting - travel) / stroke.dryness, 0, 1) + 0.5 * across**6
    tooth = noise(across, hairs * 1.5, 7)
    paint = 0.58 + 0.46 * load - dry * (0.04 + 0.42 * tooth)
    return np.clip(np.minimum(paint, 0.5 + inside * 0.5), 0, 1)


def _noise(random: np.random.Generator, x: Array, y: Array) -> Array:
    """Smooth, from 0 to 1, with a new value at each whole coordinate."""
    table = random.random((64, 64))
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    u, v = (part * part * (3 - 2 * part) for part in (x - column, y - row))
    low, high = (
        table[at % 64, column % 64] * (1 - u) + table[at % 64, (column + 1) % 64] * u
        for at in (row, row + 1)
    )
    return low * (1 - v) + high * v
