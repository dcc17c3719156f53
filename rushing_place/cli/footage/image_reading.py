"""Reading an image, and the passes in it, as it is meant to be seen."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from ...effects.frame import FRAME_INPUTS, SKY_DEPTH
from ...effects.srgb import displayed
from ...scene.compositing.exr_layout import DISPLAYED, KNOWN_LAYERS, NUMBER_PREFIX
from ..options import LONGEST_SIDE
from . import colour
from .frames import BadFrame, Frame, Pixels, check_size, hdr_refused, too_large
from .layers import Channel, find_pass, find_picture, list_channels
from .web_images import opened_picture, picture_pixels

# Otherwise a JPEG that was cut short is filled out with grey.
oiio.attribute("imageinput:strict", 1)
# Some formats are decoded as they are opened, before their size can be asked for.
oiio.attribute("limits:resolution", LONGEST_SIDE)

_HARMLESS_IN_JPEG = re.compile(r"Invalid SOS parameters|extraneous bytes before marker 0x(?!d\d)")
"""Flaws of the header, and not of the picture. OpenImageIO cannot be strict and let them pass."""
_HDR_CURVES = (16, 18)  # PQ and HLG, as H.273 numbers them
_NOT_A_PAGE = 0b101  # The bits of TIFF's NewSubfileType for a reduced copy and for a mask.


def read_image(
    path: Path, wanted: Collection[str], layer_names: Mapping[str, str], page: int = 0
) -> Frame:
    """The picture, and those of the wanted frame inputs that the file holds."""
    if path.suffix.lower() == ".jxl":
        _refuse_animated_jpeg_xl(path)
    if path.suffix.lower() in (".heic", ".heif"):
        raise BadFrame(f"Cannot read {path}: it is HEIF. Save it as JPEG.")
    try:
        if path.suffix.lower() != ".avif":
            return _read_with_passes(path, wanted, layer_names, page)
    except BadFrame as error:
        if not _HARMLESS_IN_JPEG.search(str(error)):
            raise
    with opened_picture(path) as still:
        return Frame({"image": picture_pixels(still, path)})


def _read_with_passes(
    path: Path, wanted: Collection[str], layer_names: Mapping[str, str], page: int
) -> Frame:
    with opened(path, page) as (file, headers):
        if file.format_name() != "openexr":
            _name_channels(headers[0])
            if (headers[0].getattribute("CICP") or (0, 0))[1] in _HDR_CURVES:
                raise hdr_refused(path)
            layer_names = {}
        channels = list_channels(headers)
        picture = find_picture(channels, layer_names)
        header = headers[picture[0].part]
        inputs = {"image": _read_picture(path, file, headers, picture)}

        def passes(names: Iterable[str]) -> dict[str, Pixels]:
            found = {
                name: held
                for name in KNOWN_LAYERS.keys() & names
                if (held := find_pass(channels, name, picture, layer_names))
            }
            layers = _read_layers(file, headers, list(found.values()))
            return {name: _cleaned(name, each) for name, each in zip(found, layers, strict=True)}

        inputs |= passes(wanted)
        lacking = [FRAME_INPUTS[name] for name in wanted if name not in inputs]
        ingredients = passes(name for each in lacking for name in each.ingredients)

    orientation = header.get_int_attribute("Orientation", 1)
    inputs = {name: upright(pixels, orientation) for name, pixels in inputs.items()}
    numbers = {name: header.getattribute(NUMBER_PREFIX + name) for name in FRAME_INPUTS}
    aspect = header.get_float_attribute("PixelAspectRatio", 1)
    if 0.1 <= aspect <= 10:
        numbers["pixel_aspect"] = 1 / aspect if orientation > 4 else aspect
    rate = header.getattribute("FramesPerSecond")
    return Frame(
        inputs | {name: value for name, value in numbers.items() if value is not None},
        rate=Fraction(*rate) if isinstance(rate, tuple) and min(rate) > 0 else None,
        ingredients={name: upright(each, orientation) for name, each in ingredients.items()},
        is_deep=header.format.basetype == oiio.UINT16,
    )


def tiff_pages(path: Path) -> list[int]:
    """Without the thumbnails, reduced copies and masks that are stored as pages too."""
    pages, page = [], 0
    with opened(path) as (file, _):
        while file.seek_subimage(page, 0):
            if page == 0 or not file.spec().get_int_attribute("tiff:subfiletype") & _NOT_A_PAGE:
                pages.append(page)
            page += 1
    return pages


@contextmanager
def opened(path: Path, page: int = 0) -> Iterator[tuple[oiio.ImageInput, list[oiio.ImageSpec]]]:
    """The file and the header of each part. Whatever goes wrong with it becomes a BadFrame."""
    options = oiio.ImageSpec()
    options.attribute("oiio:UnassociatedAlpha", 1)
    file = None
    try:
        path.open("rb").close()
        file = oiio.ImageInput.open(text_name(path), options)
        if file is None:
            cause = oiio.geterror()
            if "limits:resolution" in cause or "limits:imagesize" in cause:
                raise too_large(path)
            raise ValueError(f"it is damaged or not an image ({_first_line(cause)})")
        if page and not file.seek_subimage(page, 0):
            raise ValueError(f"it is damaged ({_first_line(file.geterror())})")
        headers = [file.spec()]
        # The later parts of other formats are pages and thumbnails.
        while file.format_name() == "openexr" and file.seek_subimage(len(headers), 0):
            headers.append(file.spec(len(headers)))
        for header in headers:
            check_size(path, header.width, header.height)
            check_size(path, header.full_width, header.full_height)
        yield file, headers
    except (OSError, ValueError) as error:
        raise BadFrame(f"Cannot read {path}: {getattr(error, 'strerror', 0) or error}.") from None
    finally:
        if file is not None:
            file.close()
            file.geterror()


def text_name(path: Path) -> str:
    """OpenImageIO takes only names that are text."""
    if str(path) != str(path).encode(errors="replace").decode():
        raise BadFrame(f"The name {str(path)!a} is not UTF-8. Rename it.")
    return str(path)


def read_channels(
    file: oiio.ImageInput,
    headers: list[oiio.ImageSpec],
    channels: list[Channel],
    kind: type[np.generic],
) -> Pixels:
    part, places = channels[0].part, [channel.place for channel in channels]
    if any(channel.part != part for channel in channels):
        return np.dstack([read_channels(file, headers, [each], kind) for each in channels])
    header = headers[part]
    if header.deep or header.depth > 1:
        raise ValueError("it is a deep or three-dimensional image. Flatten it first")
    first = min(places)
    stored = {np.uint8: "uint8", np.uint16: "uint16", np.float32: "float"}[kind]
    subimage = part if file.format_name() == "openexr" else file.current_subimage()
    pixels = file.read_image(subimage, 0, first, max(places) + 1, stored)
    if pixels is None or file.has_error:
        raise ValueError(f"it is damaged ({_first_line(file.geterror())})")
    if places != list(range(first, first + len(places))):
        pixels = pixels[..., [place - first for place in places]]
    return _whole_frame(pixels, header) if file.format_name() == "openexr" else pixels


def _read_layers(
    file: oiio.ImageInput, headers: list[oiio.ImageSpec], layers: list[list[Channel]]
) -> list[Pixels]:
    """Each read unpacks the whole part, so make only one, unless it would hold much else too."""
    joined = [channel for layer in layers for channel in layer]
    is_one_part = len({channel.part for channel in joined}) == 1
    if not is_one_part or np.ptp([channel.place for channel in joined]) > 2 * len(joined):
        return [read_channels(file, headers, layer, np.float32) for layer in layers]
    ends = np.cumsum([len(layer) for layer in layers])
    return np.split(read_channels(file, headers, joined, np.float32), ends[:-1], axis=2)


def upright(pixels: Pixels, orientation: int) -> Pixels:
    """Turned and flipped as an EXIF orientation says."""
    if orientation in (5, 6, 7, 8):
        pixels = pixels.swapaxes(0, 1)
    rows = -1 if orientation in (3, 4, 7, 8) else 1
    columns = -1 if orientation in (2, 3, 6, 7) else 1
    return np.ascontiguousarray(pixels[::rows, ::columns])


def _refuse_animated_jpeg_xl(path: Path) -> None:
    """OpenImageIO would give one frame of it. FFmpeg knows it by its header, and has no decoder."""
    import av

    from .containers import open_container

    with suppress(av.FFmpegError), open_container(path) as file:
        if file.format.name == "jpegxl_anim":
            raise BadFrame(f"{path} is an animated JPEG XL. Save it as APNG, or as a sequence.")


def _name_channels(header: oiio.ImageSpec) -> None:
    if header.nchannels == 2:
        header.channelnames = ("Y", "A")
    elif header.channelnames[0] == "ink0":
        raise ValueError("it has alpha or spot colours beside its inks. Save it as RGB")
    elif header.get_string_attribute("tiff:ColorSpace").endswith("LAB"):
        raise ValueError("it is in Lab colour. Save it as RGB")  # OpenImageIO would tint it.


def _read_picture(
    path: Path, file: oiio.ImageInput, headers: list[oiio.ImageSpec], channels: list[Channel]
) -> Pixels:
    header = headers[channels[0].part]
    is_float = header.format.basetype in (oiio.HALF, oiio.FLOAT, oiio.DOUBLE)
    kind = np.float32 if is_float else np.uint8 if header.format.size() == 1 else np.uint16
    pixels = read_channels(file, headers, channels, kind)
    pixels = colour.finite(pixels) if is_float else pixels
    count = 1 if len(channels) < 3 else 3
    picture, alpha = pixels[..., :count], pixels[..., count:]
    given = picture

    if channels[0].layer.rpartition(".")[2] != DISPLAYED:
        may_be_premultiplied = file.format_name() in ("openexr", "tiff") and alpha.size
        if may_be_premultiplied and not header.get_int_attribute("oiio:UnassociatedAlpha"):
            picture = colour.straight(picture, alpha)
        if is_float:
            picture = displayed(colour.with_srgb_primaries(picture, header))
        elif (profile := header.getattribute("ICCProfile")) is not None:
            picture = colour.from_profile(picture, bytes(profile), path, file.current_subimage())

    if not alpha.size:
        pixels = picture
    elif picture is not given or count == 1:
        picture = np.broadcast_to(picture, (*picture.shape[:2], 3))
        if picture.dtype != alpha.dtype:
            picture, alpha = colour.as_floats(picture), colour.as_floats(alpha)
        pixels = np.dstack([picture, alpha])
    return np.clip(pixels, 0, 1) if pixels.dtype.kind == "f" else pixels


def _whole_frame(pixels: Pixels, header: oiio.ImageSpec) -> Pixels:
    """An EXR's display window, of which its data may cover less, or more."""
    left, top = header.x - header.full_x, header.y - header.full_y
    size = header.full_height, header.full_width
    if (left, top) == (0, 0) and pixels.shape[:2] == size:
        return pixels
    whole = np.zeros((*size, pixels.shape[2]), pixels.dtype)
    source, target = pixels[max(-top, 0) :, max(-left, 0) :], whole[max(top, 0) :, max(left, 0) :]
    height, width, _ = np.minimum(source.shape, target.shape)
    target[:height, :width] = source[:height, :width]
    return whole


def _cleaned(name: str, values: Pixels) -> Pixels:
    is_known = np.isfinite(values)
    if name == "depth":  # Other renderers give the sky a depth of 0.
        is_known &= (values > 0) & (values < SKY_DEPTH)
    values = np.where(is_known, values, np.array(KNOWN_LAYERS[name].default, np.float32))
    return values[..., 0] if values.shape[2] == 1 else values


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0].rstrip(". ")
