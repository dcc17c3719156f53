"""Where the command writes, and how: a file appears whole or not at all."""

import os
import tempfile
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import UserError


def writable_folder(folder: Path) -> Path:
    """Make the folder, and fail now, before any long work, if it takes no files."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise UserError(f"Cannot write in {folder}: it is a file, not a folder.") from None
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from None
    return folder


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write, which takes the target's place only if the block finishes."""
    partial = beside(target, f"{uuid.uuid4().hex}.part")
    try:
        yield partial
        partial.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)


def beside(target: Path, ending: str) -> Path:
    """A hidden name for a file that matters only until the target is finished."""
    return target.with_name(f"{_mark(target)}{ending}")


def sweep(finished: Iterable[Path]) -> None:
    """Delete what was left `beside` these files by a command that was killed."""
    marks = {target.with_name(_mark(target)) for target in finished}
    for folder in {mark.parent for mark in marks}:
        for entry in folder.glob(".rp-*"):
            if entry.with_name(entry.name[: entry.name.rindex("-") + 1]) in marks:
                with suppress(OSError):
                    entry.unlink()


def _mark(target: Path) -> str:
    """Short, since the target's own name may be as long as names can be."""
    return f".rp-{zlib.crc32(os.fsencode(target.name)):08x}-"
