"""Pictures as arrays, as every back end's `Stylizer` takes and gives them.

Row 0 is at the top. "image" has 1, 3 or 4 channels of uint8, uint16 or float32; passes are float32.
The result has the image's type, and its alpha if it has one.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..effects.frame import FRAME_INPUTS


def white_of(dtype: np.dtype[Any]) -> float:
    return float(np.iinfo(dtype).max) if dtype.kind == "u" else 1.0


def pictures_in(inputs: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
    """The inputs that vary from pixel to pixel, each as height by width by channels."""
    height, width = inputs["image"].shape[:2]
    return {
        name: np.ascontiguousarray(value).reshape(height, width, -1)
        for name, value in inputs.items()
        if FRAME_INPUTS[name].varies
    }


def to_blender(picture: NDArray[Any]) -> NDArray[np.float32]:
    """Float RGBA with row 0 at the bottom."""
    full = np.ones((*picture.shape[:2], 4), np.float32)
    full[..., : max(picture.shape[2], 3)] = picture[::-1] * np.float32(1 / white_of(picture.dtype))
    return full


def from_blender(pixels: NDArray[np.float32], like: NDArray[Any]) -> NDArray[Any]:
    shown = np.clip(pixels[::-1, :, : max(like.shape[2], 3)], 0, 1)
    if like.dtype.kind == "u":
        shown = shown * np.float32(white_of(like.dtype)) + np.float32(0.5)
    return shown.astype(like.dtype)
