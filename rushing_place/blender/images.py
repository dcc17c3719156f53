"""Image files as Blender reads them, taken as plain numbers."""

from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from ..effects.parameters import check_texture_size
from ..errors import UserError


def load_data(path: Path | str) -> Image:
    try:
        image = bpy.data.images.load(str(path))
    except RuntimeError:
        raise UserError(f"Cannot read {path} as an image.") from None
    image.colorspace_settings.is_data, image.alpha_mode = True, "CHANNEL_PACKED"
    return image


def load_texture(path: Path | str) -> Image:
    image = load_data(path)
    try:
        check_texture_size(str(path), *image.size)
    except UserError:
        bpy.data.images.remove(image)
        raise
    return image


def pixels_of(image: Image) -> NDArray[np.float32]:
    """RGBA with row 0 at the bottom."""
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    width, height = image.size
    return pixels.reshape(height, width, 4)


def taken_pixels(image: Image) -> NDArray[np.float32]:
    """The same, and the image is removed."""
    pixels = pixels_of(image)
    bpy.data.images.remove(image)
    return pixels


def image_pixels(path: Path) -> NDArray[np.float32]:
    return taken_pixels(load_data(path))
