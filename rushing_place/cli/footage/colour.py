"""Between the colours that files hold and sRGB as displayed, with straight alpha."""

import io
import struct
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from PIL import Image, ImageCms

from ...effects import srgb
from ...effects.look_paper import Bytes
from .frames import MOST_PIXELS, Pixels

# Red, green, blue and white, each as x and y.
_SRGB_CHROMATICITIES = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)
_BRADFORD = np.array(
    [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]
)
_BRIGHTEST = 65504

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


def as_floats(pixels: Pixels) -> Pixels:
    if pixels.dtype.kind == "f":
        return pixels
    return pixels / np.float32(np.iinfo(pixels.dtype).max)


def as_bytes(pixels: Pixels) -> Pixels:
    if pixels.dtype == np.uint8:
        return pixels
    return (np.clip(as_floats(pixels), 0, 1) * 255 + 0.5).astype(np.uint8)


def as_words(pixels: Pixels) -> Pixels:
    """In 16 bits."""
    if pixels.dtype == np.uint16:
        return pixels
    return (np.clip(as_floats(pixels), 0, 1) * 65_535 + 0.5).astype(np.uint16)


def on_paper(pixels: Pixels, paper: Bytes) -> Pixels:
    """In bytes, with no alpha."""
    pixels = as_bytes(pixels)
    if pixels.shape[2] < 4:
        return pixels
    alpha = pixels[..., 3:].astype(np.uint16)
    laid = pixels[..., :3] * alpha + np.array(paper, np.uint16) * (255 - alpha)
    return ((laid + 127) // 255).astype(np.uint8)


@cache
def srgb_profile() -> bytes:
    """With a fixed date, so that the same picture is always the same file."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + profile[36:]


def finite(values: Pixels) -> Pixels:
    return np.nan_to_num(values, nan=0, posinf=_BRIGHTEST, neginf=0)


def straight(colour: Pixels, alpha: Pixels) -> Pixels:
    colour, alpha = as_floats(colour), as_floats(alpha)
    return colour / np.where(alpha > 0, alpha, 1)


def linear_light(colour: Pixels) -> Pixels:
    return srgb.linear_light(as_floats(colour))


def with_srgb_primaries(light: Pixels, header: oiio.ImageSpec) -> Pixels:
    """Linear light from the primaries that its header names, such as ACEScg's."""
    if light.shape[2] != 3:
        return light
    space = header.get_string_attribute("oiio:ColorSpace")
    if chromaticities := header.getattribute("chromaticities"):
        return from_primaries(light, chromaticities)
    if space.startswith("lin_") and not space.startswith("lin_rec709"):
        converted = oiio.ImageBufAlgo.colorconvert(
            oiio.ImageBuf(np.ascontiguousarray(light)),
            space,
            "lin_rec709_scene",
            colorconfig="ocio://default",
        )
        if converted.has_error:
            raise ValueError(converted.geterror())
        return np.asarray(converted.get_pixels(oiio.FLOAT))
    return light


def from_primaries(light: Pixels, chromaticities: tuple[float, ...]) -> Pixels:
    matrix = np.linalg.solve(_to_cones(_SRGB_CHROMATICITIES), _to_cones(chromaticities))
    return light @ matrix.T.astype(np.float32)


def from_profile(colour: Pixels, profile: bytes, path: Path, page: int = 0) -> Pixels:
    """The colours that an embedded ICC profile describes."""
    transform = _transform(profile)
    if transform is None:
        return colour
    if transform.input_mode == "CMYK":
        # OpenImageIO has already turned the inks to RGB, without the profile.
        with Image.open(path) as inks:
            inks.seek(page)
            return np.asarray(transform.apply(inks.convert("CMYK")))
    picture = Image.fromarray(as_bytes(colour[..., 0] if colour.shape[2] == 1 else colour))
    return np.asarray(transform.apply(picture.convert(transform.input_mode)))


@lru_cache(maxsize=8)
def _transform(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that is sRGB under any name, whose pixels need no rounding."""
    source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    mode = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space.strip(), "RGB")
    transform = ImageCms.ImageCmsTransform(
        source,
        ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")),
        mode,
        "RGB",
        # Without its one-pixel cache, a transform can be shared by threads.
        flags=ImageCms.Flags.NOCACHE,
    )
    cube = (np.indices((6, 6, 6), np.uint8) * 51).reshape(3, 1, -1).transpose(1, 2, 0)
    probe = Image.fromarray(cube).convert(mode)
    change = np.asarray(transform.apply(probe), int) - np.asarray(probe.convert("RGB"))
    return transform if np.abs(change).max() > 1 else None


def _to_cones(chromaticities: tuple[float, ...]) -> Pixels:
    """The matrix from RGB to cone responses as shares of white's, which adapts the white point."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    cones = _BRADFORD @ np.array([x, y, 1 - x - y])
    primaries, white = cones[:, :3], cones[:, 3]
    return primaries * np.linalg.solve(primaries, white) / white[:, None]
