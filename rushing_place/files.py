"""Writing files, each of which appears whole or not at all."""

import os
import shutil
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from .errors import UserError, cause_of

_passing: set[Path] = set()
"""What `passing` has yet to delete."""


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Turn a failure to write into an error that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {name}: {cause_of(error)}.") from None


def writable_folder(folder: Path) -> Path:
    """Make the folder, and fail now, before any long work, if it takes no files."""
    with writing(f"in {folder}"):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except FileExistsError:
            raise UserError(f"Cannot write in {folder}: it is a file, not a folder.") from None
        # Where Windows denies access, `tempfile` would try one name after another for hours.
        with passing(folder / f".rp-probe-{uuid.uuid4().hex}") as probe:
            probe.write_bytes(b"\0")
    return folder


@contextmanager
def passing(path: Path) -> Iterator[Path]:
    """A file or folder that the block makes, and that is deleted after it."""
    _passing.add(path)
    try:
        yield path
    finally:
        _discard(path)
        _passing.discard(path)


def discard_passing() -> None:
    """Ctrl-C can fall between any two steps, even those that begin a block or clear up after it."""
    for path in list(_passing):
        _discard(path)


@contextmanager
def claimed(path: Path) -> Iterator[bool]:
    """Whether this block made the file, which then lasts as long as the block."""
    is_mine = False
    _passing.add(path)
    with writing(f"in {path.parent}"), suppress(FileExistsError):
        path.touch(exist_ok=False)
        is_mine = True
    if not is_mine:
        _passing.discard(path)
    with passing(path) if is_mine else nullcontext():
        yield is_mine


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write, which takes the target's place only if the block finishes."""
    with writing(target), passing(beside(target, f"{uuid.uuid4().hex}.part")) as partial:
        yield partial
        store_now(partial)
        partial.replace(target)


def store_now(path: Path) -> None:
    """A network drive may say that it is full only when it has to store the data."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder for files that will move out of it. The rest is deleted afterwards.

    On Windows, files moved out of a `TemporaryDirectory` stay closed to every other user.
    """
    with passing(parent / f".rp-draft-{uuid.uuid4().hex[:12]}") as folder:
        folder.mkdir()
        yield folder


def beside(target: Path, ending: str) -> Path:
    """A hidden name for a file that matters only until the target is finished."""
    return target.with_name(f"{_mark(target)}{ending}")


def sweep(finished: Iterable[Path]) -> None:
    """Delete what was left `beside` these files by a command that was killed."""
    marks = {target.with_name(_mark(target)) for target in finished}
    for folder in {mark.parent for mark in marks}:
        for entry in folder.glob(".rp-*"):
            if entry.with_name(entry.name[: entry.name.rindex("-") + 1]) in marks:
                _discard(entry)


def _discard(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _mark(target: Path) -> str:
    """Short, since the target's own name may be as long as names can be."""
    return f".rp-{zlib.crc32(os.fsencode(target.name)):08x}-"


def is_one_of(target: Path, files: Iterable[Path]) -> bool:
    """Also through links, and however the names are spelt."""
    return target.exists() and any(map(target.samefile, filter(Path.exists, files)))
