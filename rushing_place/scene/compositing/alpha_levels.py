"""How much of a texture has each level. Reading it is slow, and Blender reports no repainting."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Image

from ...blender.images import pixels_of

LEVELS = np.linspace(0, 1, 256)
_MOST_TEXELS = 4096**2  # Reading more would take a gigabyte.


class _Reading(NamedTuple):
    state: tuple[object, ...]
    shares: np.ndarray
    digest: int
    is_settled: bool
    """False if the texels can change while the state does not."""


_readings: dict[tuple[int, str], _Reading] = {}


def level_shares(image: Image, output: str) -> np.ndarray:
    """For each of `LEVELS`, in this output of an Image Texture node."""
    return _reading(image, output).shares


def texel_digest(image: Image, output: str) -> int:
    """It changes when texels do, even if they only move. They are read once for both."""
    return _reading(image, output).digest


def _reading(image: Image, output: str) -> _Reading:
    key, state = (image.session_uid, output), _state(image)
    if (last := _readings.get(key)) is None or last.state != state:
        shares, digest = _read(image, output)
        # A new file that gives the old texels may be about to be reloaded.
        may_reload = last is not None and last.digest == digest
        _readings[key] = _Reading(state, shares, digest, not (image.is_dirty or may_reload))
    return _readings[key]


def forget_levels() -> None:
    _readings.clear()


def forget_unsettled_levels() -> None:
    for key, reading in _readings.items():
        if not reading.is_settled:
            _readings[key] = reading._replace(state=())


def _state(image: Image) -> tuple[object, ...]:
    source: object = image.generated_type, image.generated_color[:]
    if image.packed_file:
        source = image.packed_file.as_pointer(), image.packed_file.size
    elif image.source == "FILE":
        with suppress(OSError):
            found = Path(bpy.path.abspath(image.filepath, library=image.library)).stat()
            source = found.st_mtime_ns, found.st_size
    reading = image.alpha_mode, image.colorspace_settings.name
    return source, reading, image.filepath, image.size[:], image.is_dirty


def _read(image: Image, output: str) -> tuple[np.ndarray, int]:
    width, height = image.size
    if width * height > _MOST_TEXELS:
        return np.isin(LEVELS, (0, 0.2, 1)) / 3, zlib.crc32(_stored(image))
    texels = pixels_of(image)[:: height // 512 + 1, :: width // 512 + 1]
    digest = zlib.crc32(texels.tobytes())
    values = texels[..., 3] if output == "Alpha" else texels[..., :3].mean(axis=2)
    if output != "Alpha" and not (image.is_float or image.colorspace_settings.is_data):
        values **= 2.2
    levels = np.rint(np.nan_to_num(values).clip(0, 1) * 255).astype(int).ravel()
    return np.bincount(levels, minlength=256) / levels.size, digest


def _stored(image: Image) -> bytes:
    """Its file, packed or not."""
    with suppress(OSError):
        path = Path(bpy.path.abspath(image.filepath, library=image.library))
        return image.packed_file.data if image.packed_file else path.read_bytes()
    return b""
