"""What Pillow reads and OpenImageIO does not: AVIF, and the frames of an animated WebP."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from . import colour
from .frames import BadFrame, Pixels, check_size, hdr_refused, too_large


@contextmanager
def opened_picture(path: Path) -> Iterator[Image.Image]:
    """Whatever goes wrong with it becomes a BadFrame."""
    try:
        with Image.open(path) as picture:
            check_size(path, *picture.size)
            if picture.format == "AVIF":
                _refuse_hdr(path)
            yield picture
    except Image.DecompressionBombError:
        raise too_large(path) from None
    except (
        OSError,
        ValueError,
        EOFError,
        IndexError,
        RuntimeError,
        SyntaxError,
        struct.error,
    ) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or not an image"
        raise BadFrame(f"Cannot read {path}: {cause}.") from None


def picture_pixels(picture: Image.Image, path: Path) -> Pixels:
    """The current frame, upright and in sRGB."""
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    pixels = np.array(ImageOps.exif_transpose(picture).convert(mode))
    if profile := picture.info.get("icc_profile"):
        pixels[..., :3] = colour.from_profile(pixels[..., :3], profile, path)
    return pixels


def plays_to_the_end(path: Path) -> bool:
    """FFmpeg does not notice when a GIF or an APNG is cut short."""
    try:
        with opened_picture(path) as picture:
            for frame in ImageSequence.Iterator(picture):
                frame.load()
    except BadFrame:
        return False
    return True


def _refuse_hdr(path: Path) -> None:
    """Pillow would show it washed out."""
    from .containers import open_container  # Other images need not wait for FFmpeg to load.
    from .video_colour import HDR_CURVES

    with open_container(path) as file:
        if any(stream.codec_context.color_trc in HDR_CURVES for stream in file.streams.video):
            raise hdr_refused(path)
