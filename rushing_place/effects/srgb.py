"""The sRGB curves, for numpy arrays. `colour.py` has them in the language of effects."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Real = TypeVar("Real", bound=np.floating)


def displayed(light: NDArray[Real]) -> NDArray[Real]:
    """Blender's Standard view: the sRGB curve, with whatever is past white clipped."""
    light = np.clip(light, 0, 1)
    curve = np.minimum(light ** (1 / 2.4) * 1.055 - 0.055, 1)
    return np.where(light <= 0.0031308, light * 12.92, curve)


def linear_light(colour: NDArray[Real]) -> NDArray[Real]:
    """Of displayed colours, as floats."""
    return np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
