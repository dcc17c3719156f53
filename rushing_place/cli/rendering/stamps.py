"""The fingerprint that each file carries inside it, so that the two arrive and leave together."""

import re
import zlib
from pathlib import Path

from ...errors import UserError
from ...truncation import PNG_SIGNATURE, Truncated, png_chunks

_KEY = b"Software\0"
# Blender's own hold the date, the time taken and the path of the user's file.
_METADATA = {b"tEXt", b"zTXt", b"iTXt", b"tIME", b"eXIf"}


def stamp_text(fingerprint: str) -> str:
    return f"Rushing Place, shot {fingerprint}"


def read_stamp(path: Path) -> str:
    """The fingerprint in a file. Empty if it has none or is damaged."""
    read = {".png": _png_text, ".exr": _exr_text}.get(path.suffix, _video_text)
    try:
        found = re.fullmatch(stamp_text("([0-9a-f]+)"), read(path))
    except (Truncated, ValueError, UserError, IsADirectoryError):
        return ""
    return found[1] if found else ""


def stamped_png(content: bytes, fingerprint: str) -> bytes:
    """The same pixels, with the stamp for their only metadata."""
    header, *rest = [(kind, data) for kind, data in png_chunks(content) if kind not in _METADATA]
    chunks = [header, (b"tEXt", _KEY + stamp_text(fingerprint).encode()), *rest]
    return PNG_SIGNATURE + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks
    )


def _png_text(path: Path) -> str:
    texts = [data for kind, data in png_chunks(path.read_bytes()) if kind == b"tEXt"]
    return next(
        (each[len(_KEY) :].decode("latin-1") for each in texts if each.startswith(_KEY)), ""
    )


def _exr_text(path: Path) -> str:
    from ..footage.image_reading import opened

    with opened(path) as (file, headers):
        is_whole = file.read_image(0, 0, 0, 1, "half") is not None
        file.geterror()
        return headers[0].get_string_attribute("Software") if is_whole else ""


def _video_text(path: Path) -> str:
    import av

    from ..footage.containers import open_container

    try:
        with open_container(path) as file:
            return file.metadata.get("comment", "")
    except av.FFmpegError:
        return ""
