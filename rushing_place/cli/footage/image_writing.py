"""Writing a finished picture, or a frame's passes, as one file."""

import io
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio
from PIL import ExifTags, Image

from ...effects.look_paper import BLACK, Bytes
from ...errors import UserError
from ...files import replacing, writing
from ...scene.compositing.exr_layout import DISPLAYED, NUMBER_PREFIX, PASS_LAYERS
from ...stamps import add_stamp
from ...truncation import Truncated, check_png
from . import colour
from .frames import BadFrame, Pixels
from .image_reading import opened, read_channels, text_name
from .layers import find_pass, find_picture, list_channels

# Pillow writes these two. On a full disk, OpenImageIO exits at a JPEG and hangs at a WebP.
_JPEG = {"format": "JPEG", "quality": 95, "subsampling": "4:4:4"}
_WEBP = {"format": "WEBP", "lossless": True, "quality": 20, "method": 1}
_TIFF = {"compression": "zip"}
FORMATS: dict[str, dict[str, Any]] = {
    # Filter 8 is none. Predicting a pixel from its neighbours is slow, and fails on marks.
    ".png": {"png:compressionLevel": 1, "png:filter": 8},
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".tif": _TIFF,
    ".tiff": _TIFF,
    ".webp": _WEBP,
    ".exr": {"compression": "zip", "oiio:ColorSpace": "lin_rec709_scene"},
}
DEEP_SUFFIXES = {".png", ".tif", ".tiff"}
# What Blender says of a frame's colours and shape. The rest is dates, times and the shot's path.
_KEPT = ("colorInteropID", "chromaticities", "oiio:ColorSpace", "ICCProfile", "PixelAspectRatio")


def write_image(
    target: Path,
    picture: Pixels,
    pixel_aspect: float = 1,
    is_deep: bool = False,
    paper: Bytes = BLACK,
) -> None:
    """If it `is_deep`, a PNG or a TIFF has 16 bits. A JPEG has no alpha, and shows `paper`."""
    suffix = target.suffix.lower()
    attributes = {"oiio:ColorSpace": "srgb_rec709_scene", **FORMATS[suffix]}
    if pixel_aspect != 1:
        attributes["PixelAspectRatio"] = pixel_aspect
    if suffix == ".exr":
        alpha = colour.as_floats(picture[..., 3:])
        light = colour.linear_light(picture[..., :3]) * (alpha if alpha.size else 1)
        picture = np.dstack([light, alpha]).astype(np.float16)
    else:
        is_deep = is_deep and suffix in DEEP_SUFFIXES
        picture = colour.as_words(picture) if is_deep else colour.as_bytes(picture)
        if FORMATS[suffix] is _JPEG:
            picture = colour.on_paper(picture, paper)
        if picture.shape[2] == 4:
            attributes["oiio:UnassociatedAlpha"] = 1
            # As in a render, there is no colour where there is nothing.
            picture = picture * (picture[..., 3:] > 0)
        elif suffix == ".png" and _is_grey(picture):
            picture = picture[..., :1]
    if FORMATS[suffix] in (_JPEG, _WEBP):
        _write_with_pillow(target, picture, pixel_aspect)
    else:
        _write(target, picture, _header(picture, attributes))


def write_rendered(target: Path, source: Path, fingerprint: str) -> None:
    """The pixels of a frame that Blender wrote, as a compressed TIFF or EXR with a stamp."""
    try:
        with opened(source) as (file, (own, *_)):
            pixels = file.read_image(0, 0, 0, own.nchannels, own.format)
            if pixels is None or file.has_error:
                raise BadFrame
    except BadFrame:
        with writing(source):
            raise Truncated from None
    attributes = {"compression": "zip", "Software": "Rushing Place", "oiio:UnassociatedAlpha": 1}
    header = _header(pixels, attributes)
    header.channelnames, header.alpha_channel = own.channelnames, own.alpha_channel
    for each in own.extra_attribs:
        if each.name in _KEPT:
            header.attribute(each.name, each.type, each.value)
    _write(target, pixels, header, fingerprint)


def write_passes(
    target: Path,
    source: Path,
    has_alpha: bool,
    rate: Fraction,
    numbers: Mapping[str, Any],
    software: str,
) -> None:
    """Blender's file of passes again, compressed, and with the numbers that it cannot store."""
    with opened(source) as (file, headers):
        channels = list_channels(headers)
        picture = find_picture(channels, {})
        # Even on opaque film, the look leaves empty what lies outside a render region.
        if not has_alpha and read_channels(file, headers, picture[3:], np.float32).min() > 0:
            picture = picture[:3]
        layers = {DISPLAYED: (picture, "RGBA")}
        for name, layer in PASS_LAYERS.items():
            if found := find_pass(channels, name, picture, {}):
                layers[layer.exr[0]] = found, layer.letters
        parts = [read_channels(file, headers, found, np.float32) for found, _ in layers.values()]
    pixels = np.dstack(parts)
    header = _header(pixels, {"compression": "zip:1", "PixelAspectRatio": numbers["pixel_aspect"]})
    header.attribute("Software", software)
    header.alpha_channel = -1
    header.channelnames = [
        f"{name}.{letter}"
        for name, (found, letters) in layers.items()
        for letter in letters[: len(found)]
    ]
    header.attribute("FramesPerSecond", "rational", rate.as_integer_ratio())
    for name, value in numbers.items():
        kind = "vector" if isinstance(value, list) else "float"
        header.attribute(NUMBER_PREFIX + name, kind, value)
    _write(target, pixels, header)


def _is_grey(picture: Pixels) -> bool:
    return all(np.array_equal(picture[..., 0], picture[..., other]) for other in (1, 2))


def _header(pixels: Pixels, attributes: Mapping[str, Any]) -> oiio.ImageSpec:
    height, width, count = pixels.shape
    kind = {"B": oiio.UINT8, "H": oiio.UINT16, "e": oiio.HALF, "f": oiio.FLOAT}[pixels.dtype.char]
    header = oiio.ImageSpec(width, height, count, kind)
    for name, value in attributes.items():
        header.attribute(name, value)
    return header


def _write(target: Path, pixels: Pixels, header: oiio.ImageSpec, fingerprint: str = "") -> None:
    if target.suffix.lower() != ".png":
        header.attribute("DateTime", "")  # Or the same picture would be another file each time.
    if target.suffix.lower().startswith(".tif") and header.getattribute("ICCProfile") is None:
        profile = np.frombuffer(colour.srgb_profile(), np.uint8)
        header.attribute("ICCProfile", oiio.TypeDesc(f"uint8[{len(profile)}]"), profile)
    with replacing(target) as partial:
        file: Any = oiio.ImageOutput.create(target.suffix.lower()[1:])
        if not file.open(text_name(partial), header):
            raise OSError(file.geterror().strip().partition("\n")[0].rstrip("."))
        is_written = file.write_image(np.ascontiguousarray(pixels))
        if not (file.close() and is_written):
            file.geterror()  # Or OpenImageIO would print it.
            raise Truncated
        if target.suffix.lower() == ".png":
            check_png(partial)
        else:
            _read_back(partial)
        if fingerprint:
            add_stamp(partial, fingerprint)


def _read_back(path: Path) -> None:
    """OpenImageIO does not notice when the last bytes of a file fail to be written."""
    try:
        with opened(path) as (file, _):
            is_whole = file.read_image(0, 0, 0, 1, "unknown") is not None and not file.has_error
    except BadFrame:
        is_whole = False
    if not is_whole:
        raise Truncated


def _write_with_pillow(target: Path, picture: Pixels, pixel_aspect: float) -> None:
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.ColorSpace: 1}  # sRGB
    options: dict[str, Any] = FORMATS[target.suffix.lower()] | {"exif": exif}
    options["icc_profile"] = colour.srgb_profile()
    if pixel_aspect != 1:  # As OpenImageIO reads it.
        options["dpi"] = round(72 * pixel_aspect), 72
    content = io.BytesIO()
    try:
        Image.fromarray(picture).save(content, **options)
    except ValueError as error:  # WebP allows one pixel less on a side than we do.
        raise UserError(f"Cannot write {target}: {error}.") from None
    with replacing(target) as partial:
        partial.write_bytes(content.getbuffer())
