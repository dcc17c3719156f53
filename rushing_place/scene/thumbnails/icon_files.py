"""Writing an icon whole, and over nothing but an earlier icon that nobody has retouched."""

import struct
import zlib
from pathlib import Path

import bpy

from ...errors import UserError
from ...files import replacing
from ..film.files import files_read

_HEADER = 33  # bytes: a PNG's signature and first chunk


def check_replaceable(target: Path) -> None:
    if target.exists() and not (target.is_file() and _is_untouched(target.read_bytes())):
        raise UserError(
            f"{target.name} is in the way, and is kept: it was made or edited elsewhere. "
            "Move it, or ask to replace it."
        )


def refuse_texture(target: Path) -> None:
    """Of the open file, whose model often has its texture beside it under the same name."""
    read = (path for paths in files_read(bpy.data.images[:]).values() for path in paths)
    if target.exists() and any(map(target.samefile, filter(Path.exists, read))):
        raise UserError(
            f"{target.name} is one of its textures, and is kept. Choose another folder."
        )


def write_icon(png: bytes, target: Path) -> None:
    with replacing(target) as partial:
        partial.write_bytes(png[:_HEADER] + _seal(png) + png[_HEADER:])


def _seal(png: bytes) -> bytes:
    """A text chunk, always of one length, that holds the checksum of the rest of the file."""
    chunk = b"tEXtSoftware\0Rushing Place icon %08x" % zlib.crc32(png)
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def _is_untouched(sealed: bytes) -> bool:
    end = _HEADER + len(_seal(b""))
    return sealed[_HEADER:end] == _seal(sealed[:_HEADER] + sealed[end:])
