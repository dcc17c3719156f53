"""Finding files that were cut short.

On a full disk, Blender and OpenImageIO leave part of a file and report success.
"""

import errno
import struct
import zlib
from collections.abc import Iterable, Iterator
from mmap import mmap
from pathlib import Path

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
EXR_SIGNATURE = b"v/1\x01"
_EXR_HAS_PARTS = 0x1000
_SEEK_TABLE_END = b"\xb1\xea\x92\x8f"  # Zstandard's seekable format ends with these bytes.


class Truncated(OSError):
    def __init__(self) -> None:
        super().__init__(errno.ENOSPC, "it was cut short, so the disk may be full")


def png_chunks(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The type and data of each. Raises unless every chunk, to the last, is whole."""
    at, kind = len(PNG_SIGNATURE), b""
    while kind != b"IEND":
        end = at + 8 + int.from_bytes(content[at : at + 4])
        kind, data = content[at + 4 : at + 8], content[at + 8 : end]
        if zlib.crc32(data, zlib.crc32(kind)).to_bytes(4) != content[end : end + 4]:
            raise Truncated
        at = end + 4
        yield kind, data


def png_of(chunks: Iterable[tuple[bytes, bytes]]) -> bytes:
    """The reverse of `png_chunks`."""
    return PNG_SIGNATURE + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )


def check_png(path: Path) -> None:
    for _ in png_chunks(path.read_bytes()):
        pass


def check_exr(path: Path) -> None:
    """After its headers, an EXR of scan lines lists where each block is. That is filled in last."""
    content = path.read_bytes()
    has_parts, at = int.from_bytes(content[4:8], "little") & _EXR_HAS_PARTS, 8
    try:
        while content[at]:  # Each part has a header, which is a row of attributes.
            while content[at]:
                at = content.index(0, content.index(0, at) + 1) + 1  # Past its name and type.
                at += 4 + struct.unpack_from("<I", content, at)[0]
            if not has_parts:
                break
            at += 1
        at += 1
        (first,) = struct.unpack_from("<Q", content, at)
        places = struct.unpack_from(f"<{(first - at) // 8}Q", content, at)
        size_at = max(places) + (8 if has_parts else 4)
        end = size_at + 4 + struct.unpack_from("<I", content, size_at)[0]
    except (IndexError, ValueError, struct.error):
        raise Truncated from None
    if not all(places) or end > len(content):
        raise Truncated


def check_movie(path: Path) -> None:
    """An MP4 or QuickTime file is a row of boxes, and its index, `moov`, is written last."""
    at, end, kinds = 0, path.stat().st_size, set()
    with path.open("rb") as file:
        while at < end:
            file.seek(at)
            size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
            size = long_size if size == 1 else size
            if size < 8:
                raise Truncated
            kinds.add(kind)
            at += size
    if at > end or b"moov" not in kinds:
        raise Truncated


def boxes_in(content: mmap | bytearray, at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """The type, start and end of each box in a stretch of such a file."""
    while at + 8 <= end:
        size = int.from_bytes(content[at : at + 4])
        size = max(int.from_bytes(content[at + 8 : at + 16]) if size == 1 else size, 8)
        yield bytes(content[at + 4 : at + 8]), at, at + size
        at += size


def check_compressed_blend(path: Path) -> None:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - len(_SEEK_TABLE_END), 0))
        if file.read() != _SEEK_TABLE_END:
            raise Truncated
