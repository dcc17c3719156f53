"""From what the user typed to files, in the order in which they play."""

import glob
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from ...errors import UserError
from .image_reading import tiff_pages
from .numbering import in_order

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".exr", ".hdr", ".webp"}
IMAGE_SUFFIXES |= {".tga", ".bmp", ".gif", ".psd", ".jp2", ".jxl", ".ppm", ".pgm", ".pbm", ".pfm"}
_SECOND_CHOICE = {".dpx", ".cin", ".jpe", ".j2c", ".sgi", ".dds", ".pnm", ".heic", ".heif"}
"""In a folder, these give way to another image of the same name. HEIF is only named and refused."""
IMAGE_SUFFIXES |= {".apng", ".avif", *_SECOND_CHOICE}
TIFF_SUFFIXES = {".tif", ".tiff"}
_MAY_BE_ANIMATED = {".gif", ".png", ".apng", ".webp", ".avif"}
VIDEO_SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mxf", ".mpg", ".mpeg"}
VIDEO_SUFFIXES |= {".mts", ".m2ts", ".ts", ".ogv", ".wmv", ".flv", ".3gp", ".3g2", ".dv", ".vob"}
VIDEO_SUFFIXES |= {".m2v", ".qt", ".y4m", ".asf"}


def find_files(words: Iterable[str]) -> list[Path]:
    """Each file once, in the order of the words."""
    words = list(words)
    files = list(dict.fromkeys(path for word in words for path in _files_for(word)))
    # A shell expands shot*.png as 1, 10, 2.
    is_one_sequence = len({(path.parent, re.sub(r"-?\d+", "", path.name)) for path in files}) == 1
    return in_order(files) if is_one_sequence else files


def is_video(path: Path) -> bool:
    """An image with more than one frame or page counts as one."""
    suffix = path.suffix.lower()
    try:
        if suffix in TIFF_SUFFIXES:
            return len(tiff_pages(path)) > 1
        if suffix in _MAY_BE_ANIMATED:
            with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
                return getattr(picture, "is_animated", False)
    except Exception:  # Reading it as an image will name the fault.
        return False
    return suffix in VIDEO_SUFFIXES


def _files_for(word: str) -> list[Path]:
    path = Path(word)
    if path.is_file():
        return [path]
    if path.is_dir():
        found, fault = list(path.iterdir()), "holds no images or video"
    elif "#" in path.name and path.parent.is_dir():
        pattern = re.compile(r"-?\d+".join(map(re.escape, re.split("#+", path.name))), re.I)
        found = [each for each in path.parent.iterdir() if pattern.fullmatch(each.name)]
        fault = "matches no images or video"
    elif glob.has_magic(word):
        # A folder that exists is a name, whatever brackets it holds.
        folder = glob.escape(str(path.parent)) if path.parent.is_dir() else path.parent
        found = list(map(Path, glob.glob(str(Path(folder, path.name)))))  # noqa: PTH207
        fault = "matches no images or video"
    else:
        found, fault = [], "is not a file" if path.exists() else "does not exist"
    footage = [each for each in found if _is_footage(each)]
    firsts = {each.with_suffix("") for each in footage if each.suffix.lower() not in _SECOND_CHOICE}
    footage = [
        each
        for each in footage
        if each.suffix.lower() not in _SECOND_CHOICE or each.with_suffix("") not in firsts
    ]
    if not footage:
        raise UserError(f"{word} {fault}.")
    return in_order(footage)


def _is_footage(path: Path) -> bool:
    # macOS leaves a hidden ._0001.png beside each frame on other systems' disks.
    is_named_so = path.suffix.lower() in IMAGE_SUFFIXES | VIDEO_SUFFIXES and path.name[0] != "."
    # A link to nothing is a missing frame, to be named when it is read.
    return is_named_so and (path.is_file() or not path.exists())
