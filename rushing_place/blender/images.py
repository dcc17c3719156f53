"""Image files as Blender reads them, taken as plain numbers."""

import zlib
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from ..effects.parameters import Image as ImageParameter
from ..effects.parameters import check_texture_size
from ..errors import UserError
from ..files import replacing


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


def load_for(parameter: ImageParameter, path: str) -> Image:
    """What an effect reads of a file. If it had to be prepared, it is tied to no file."""
    if parameter.prepare is None:
        return load_texture(path)
    texels = parameter.texels(path, taken_pixels(load_texture(path)))
    image = bpy.data.images.new(Path(path).stem, *texels.shape[1::-1], is_data=True)
    image.pixels.foreach_set(np.pad(texels, ((0, 0), (0, 0), (0, 1)), constant_values=1).ravel())
    return image


def file_of(image: Image) -> str:
    """The path of its file. One that is only packed is written to Blender's temporary folder."""
    path = bpy.path.abspath(image.filepath, library=image.library)
    if not image.packed_file or (path and Path(path).is_file()):
        return path
    content = image.packed_file.data
    name = Path(bpy.path.basename(path) or f"{bpy.path.clean_name(image.name)}.png")
    copy = Path(bpy.app.tempdir, f"{zlib.crc32(content):08x}", name)
    if not copy.is_file():
        copy.parent.mkdir(exist_ok=True)
        with replacing(copy) as partial:
            partial.write_bytes(content)
    return str(copy)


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
