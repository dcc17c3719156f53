"""`demo` saves its shot anew on every run. This keeps one that the user has saved meanwhile."""

import shutil
from pathlib import Path

from ...cache import cache_folder
from ...files import replacing, writable_folder, writing
from ...stamps import EARLIER
from ..progress import console
from .fingerprint import file_digest


def keep_if_edited(shot: Path) -> None:
    """The .blend1 that is kept beside it would last for only one more run."""
    if shot.is_file() and not _record(shot).exists():
        kept = writable_folder(shot.parent / EARLIER / file_digest(shot)[:8]) / shot.name
        with replacing(kept) as partial:
            shutil.copyfile(shot, partial)
        console.print(f"Note: {shot} may have been edited, so a copy is kept as {kept}")


def mark_unedited(shot: Path) -> None:
    record = _record(shot)
    with writing(record):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def _record(shot: Path) -> Path:
    return cache_folder() / "demos" / file_digest(shot)
