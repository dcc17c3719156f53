"""Writing an icon whole, and over nothing but an earlier icon that nobody has retouched."""

import struct
import zlib
from pathlib import Path

from ...errors import UserError
from ...files import replacing

_HEADER = 33  # bytes: a PNG's signature and first chunk


def check_replaceable(target: Path) -> None:
    if target.exists() and not (target.is_file() and _is_untouched(target.read_bytes())):
        raise UserError(
            f"{target.name} is in the way, and is kept: it was made or edited elsewhere. "
            "Move it, or ask to replace it."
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
