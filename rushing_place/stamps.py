"""The fingerprint that a rendered picture carries inside it, so that the two move together.

A PNG holds it as text. Any other format holds it after its last byte, where no reader looks.
"""

import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from .files import writable_folder
from .truncation import PNG_SIGNATURE, Truncated, png_chunks, png_of

EARLIER = "earlier"
_KEY = b"Software\0"
# Blender's own hold the date, the time taken and the path of the user's file.
_METADATA = {b"tEXt", b"zTXt", b"iTXt", b"tIME", b"eXIf"}
_TARGA_END, _TARGA_FOOTER = b"TRUEVISION-XFILE.\0", 26
_TAIL = 160


def stamp_text(fingerprint: str) -> str:
    return f"Rushing Place, shot {fingerprint}"


def fingerprint_in(text: str) -> str:
    found = re.fullmatch(stamp_text("([0-9a-f]+)"), text)
    return found[1] if found else ""


def stamped_png(content: bytes, fingerprint: str, *, keeps_metadata: bool = False) -> bytes:
    """The same pixels, with the stamp for their only metadata."""
    dropped = () if keeps_metadata else _METADATA
    header, *rest = [(kind, data) for kind, data in png_chunks(content) if kind not in dropped]
    return png_of([header, (b"tEXt", _KEY + stamp_text(fingerprint).encode()), *rest])


def add_stamp(path: Path, fingerprint: str) -> None:
    """To a picture that Blender has just written. If that filled the disk, this raises OSError."""
    with path.open("r+b") as file:
        if file.read(len(PNG_SIGNATURE)) == PNG_SIGNATURE:
            content = stamped_png(PNG_SIGNATURE + file.read(), fingerprint, keeps_metadata=True)
            file.seek(0)
            file.write(content)
            return
        file.seek(max(path.stat().st_size - _TARGA_FOOTER, 0))
        end = file.read()
        if not end:
            raise Truncated
        footer = end * end.endswith(_TARGA_END)
        text = f"{stamp_text(fingerprint)}\0".encode()
        file.seek(-len(footer), 2)
        # In the form of an empty box, for the formats that are a row of boxes.
        file.write((len(text) + 8).to_bytes(4) + b"free" + text + footer)


def picture_stamp(path: Path) -> str:
    """The fingerprint that `add_stamp` gave it. Empty if it has none or is damaged."""
    try:
        with path.open("rb") as file:
            if file.read(len(PNG_SIGNATURE)) == PNG_SIGNATURE:
                chunks = list(png_chunks(PNG_SIGNATURE + file.read()))
                texts = (data for kind, data in chunks if kind == b"tEXt" and data.startswith(_KEY))
                return fingerprint_in(next(texts, b"")[len(_KEY) :].decode("latin-1"))
            file.seek(max(path.stat().st_size - _TAIL, 0))
            found = re.search(b"free([ -~]+)\0", file.read())
    except (Truncated, IsADirectoryError):
        return ""
    return fingerprint_in(found[1].decode()) if found else ""


def put_aside(path: Path, stamp: str, folder: Path) -> Path | None:
    """Move a file out of the way, to a folder for the render that made it. Returns that folder.

    It is in `folder` if the file is, and otherwise beside the file.
    """
    top = folder if path.is_relative_to(folder) else path.parent
    home = top / EARLIER / (stamp[:8] or "other")
    place = home / path.relative_to(top)
    writable_folder(place.parent)
    others = (place.with_stem(f"{place.stem} ({number})") for number in count(2))
    with suppress(FileNotFoundError):  # Another machine was quicker.
        path.rename(next(name for name in chain([place], others) if not name.exists()))
        return home
    return None
