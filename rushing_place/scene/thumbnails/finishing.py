"""From a render to an icon: its edge and its background. Pixels are sRGB with straight alpha."""

from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from ...blender.images import load_texture, taken_pixels
from ...files import writing
from ...truncation import check_png
from .marks import Contour
from .style import Style

Pixels = NDArray[np.float32]

_SOLID = 0.4  # a little under half, which keeps thin parts whole


def backdrop(style: Style) -> Pixels:
    """Premultiplied. A picture covers the icon, and is cropped about its middle."""
    if not style.background or style.background.startswith("#"):
        colour = _rgba(style.background) if style.background else (0, 0, 0, 0)
        return np.full((style.height, style.width, 4), colour, np.float32)
    pixels = taken_pixels(load_texture(style.background))
    pixels[..., :3] *= pixels[..., 3:]
    height, width, _ = pixels.shape
    scale = min(width / style.width, height / style.height)
    left, bottom = int(width - style.width * scale) // 2, int(height - style.height * scale) // 2
    image = _image(pixels[bottom : height - bottom, left : width - left], is_float=True)
    image.scale(style.width, style.height)
    return taken_pixels(image)


def hardened(pixels: Pixels, contour: Contour) -> Pixels:
    """With each pixel wholly in or out, so that the edge adds no colour, and a line around."""
    pixels, solid = pixels.copy(), pixels[..., 3] > _SOLID
    pixels[..., 3] = solid
    pixels[_grown(solid, contour.width) & _grown(~solid, 1)] = _rgba(contour.colour)
    return pixels


def laid_over(pixels: Pixels, behind: Pixels) -> Pixels:
    alpha = pixels[..., 3:]
    mixed = np.dstack([pixels[..., :3] * alpha, alpha]) + behind * (1 - alpha)
    mixed[..., :3] /= np.maximum(mixed[..., 3:], 1e-6)
    return _bled(mixed)


def png_of(pixels: Pixels, folder: Path) -> bytes:
    image, path = _image(pixels, is_float=False), folder / "icon.png"
    image.save(filepath=str(path), quality=90)
    bpy.data.images.remove(image)
    with writing(path):
        check_png(path)
    return path.read_bytes()


def _bled(pixels: Pixels) -> Pixels:
    """Clear pixels copy a colour from nearby, or a game's filtering would draw a dark fringe."""
    known = pixels[..., 3] > 0.5 / 255
    onward, back = (lambda step: slice(step, None)), (lambda step: slice(None, -step))
    for step in (1, 1, *(2**power for power in range(max(known.shape).bit_length()))):
        for colours, has in ((pixels[..., :3], known), (pixels[..., :3].swapaxes(0, 1), known.T)):
            for here, there in ((onward(step), back(step)), (back(step), onward(step))):
                gaps = has[there] & ~has[here]
                colours[here][gaps] = colours[there][gaps]
                has[here] |= gaps
    return pixels


def _grown(mask: NDArray[np.bool_], steps: int) -> NDArray[np.bool_]:
    """By a cross and a square in turn, which together come close to a disc."""
    for step in range(steps):
        wide = np.pad(mask, 1)
        rows = wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]
        beside = rows if step % 2 else wide[:, 1:-1]
        mask = rows[1:-1] | beside[:-2] | beside[2:]
    return mask


def _rgba(colour: str) -> tuple[float, ...]:
    return (*(byte / 255 for byte in bytes.fromhex(colour[1:])), 1)


def _image(pixels: Pixels, is_float: bool) -> Image:
    height, width, _ = pixels.shape
    image = bpy.data.images.new("Icon", width, height, alpha=True, float_buffer=is_float)
    image.pixels.foreach_set(pixels.ravel())
    return image
