"""Stacking a file's layers by the manual's rule, as a compositor would."""

from collections.abc import Mapping

import numpy as np

from .slide import Array


def stacked(layers: Mapping[str, Array]) -> Array:
    """Colour, multiplied by each plate, with Marks over that and Lines on top."""
    picture = layers["Colour"].astype(np.float64)
    for plate in (layer for name, layer in layers.items() if name.startswith("Plate")):
        picture[..., :3] *= 1 - plate[..., 3:] + plate[..., :3]
    for name in ("Marks", "Lines"):
        picture = layers[name] + picture * (1 - layers[name][..., 3:])
    return picture


def levels_over(layer: Array, backdrop: float) -> Array:
    """As displayed, from 0 to 255, over a grey of this much light."""
    light = np.clip(layer[..., :3] + backdrop * (1 - layer[..., 3:]), 0, 1)
    return np.where(light <= 0.0031308, light * 12.92, light ** (1 / 2.4) * 1.055 - 0.055) * 255
