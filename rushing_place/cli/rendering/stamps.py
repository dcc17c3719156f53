"""Reading the fingerprint of any file that the command writes, wherever its format keeps text."""

from pathlib import Path

from ...errors import UserError
from ...stamps import fingerprint_in, picture_stamp
from ...stamps import stamp_text as stamp_text
from ...stamps import stamped_png as stamped_png


def read_stamp(path: Path) -> str:
    """The fingerprint in a file. Empty if it has none or is damaged."""
    readers = {".exr": _passes_text, ".mp4": _video_text, ".mov": _video_text}
    try:
        stamp = picture_stamp(path)
        if not stamp and path.suffix in readers:
            stamp = fingerprint_in(readers[path.suffix](path))
    except (ValueError, UserError):
        return ""
    return stamp


def _passes_text(path: Path) -> str:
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
