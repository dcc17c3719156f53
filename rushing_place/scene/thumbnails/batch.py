"""The icons to be made, and what has become of each. A batch outlives a Blender that crashes."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ...errors import UserError
from ...files import writable_folder, writing
from ...messages import Message
from .file_names import distinct_names, folded
from .style import Style

FORMATS = (".blend", ".gltf", ".glb", ".fbx", ".obj")
MOST_ICONS = 50_000
PATIENCE = 600
"""Seconds that one model may take. After that it is taken to have hung Blender."""


@dataclass(frozen=True)
class Subject:
    label: str
    """What messages call it."""
    names: Sequence[str]
    """What its icon could be called, from the plainest on."""
    path: str
    collection: str | None = None
    """The part of a snapshot to show. Any other file is shown whole."""


def given_up(seconds: float) -> UserError:
    return UserError(f"it was given up after {seconds:g} second{'s' * (seconds != 1)}.")


def models_in(inputs: Iterable[Path]) -> list[Subject]:
    """These files, and those anywhere under these folders, once each."""
    found: dict[Path, Subject] = {}
    for given in inputs:
        for path in _models_under(given) if given.is_dir() else [given]:
            whole = path.parent.resolve() / path.name
            stem, kind, folder = path.stem, path.suffix[1:].lower(), whole.parent.name
            names = stem, f"{stem}-{kind}", f"{folder}-{stem}", f"{folder}-{stem}-{kind}"
            found.setdefault(whole, Subject(str(path), names, str(whole)))
            if len(found) > MOST_ICONS:
                raise UserError(f"One batch makes at most {MOST_ICONS} icons.")
    if not found:
        raise UserError(f"No models were found. They are files that end in {' '.join(FORMATS)}.")
    return list(found.values())


def _models_under(top: Path) -> Iterator[Path]:
    """Hidden names are left out, and with them the ._ files that macOS leaves in archives."""

    def refuse(error: OSError) -> None:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.")

    for folder, folders, files in os.walk(top, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        models = (name for name in sorted(files) if name.lower().endswith(FORMATS))
        yield from (Path(folder, name) for name in models if not name.startswith("."))


class Batch:
    def __init__(
        self, subjects: Sequence[Subject], folder: Path, style: Style, replace: bool = False
    ) -> None:
        self.folder, self.style, self.replace = folder, style, replace
        self.total = len(subjects)
        self.written: list[Path] = []
        self.failures: list[str] = []
        self.notes: list[str] = []
        self.current: Subject | None = None
        self.waiting = deque(zip(subjects, _targets(subjects, folder), strict=True))

    def request(self) -> dict[str, Any]:
        """The arguments of `rendering.render_icons`, for the icons still to be made."""
        jobs = [(asdict(subject), str(target)) for subject, target in self.waiting]
        return {"jobs": jobs, "style": self.style._asdict(), "replace": self.replace}

    def receive(self, message: Message) -> None:
        match message:
            case {"kind": "began"}:
                self.current = self.waiting[0][0]
            case {"kind": "note", "text": text} if self.current:
                self.notes.append(f"{self.current.label}: {text}")
            case {"kind": "failed", "text": text}:
                self.failures.append(f"{self._next()[0].label}: {text}")
            case {"kind": "written"}:
                subject, target = self._next()
                self.written.append(target)
                if folded(target.stem) != folded(subject.names[0]):
                    self.notes.append(f"{subject.label}: its icon is {target.name}.")

    def interrupted(self, cause: UserError) -> None:
        """Blender has gone. The subject that it was on takes the blame, if there is one."""
        if self.current:
            self.receive({"kind": "failed", "text": str(cause)})
        elif self.waiting:
            raise cause

    def summary(self) -> str:
        count = (
            f"{len(self.written)} of {self.total}" if len(self.written) < self.total else self.total
        )
        return f"Wrote {count} icon{'s' * (self.total != 1)} in {self.folder}"

    def _next(self) -> tuple[Subject, Path]:
        self.current = None
        return self.waiting.popleft()


def _targets(subjects: Sequence[Subject], folder: Path) -> list[Path]:
    with writing(f"in {folder}"):
        present = {folded(path.name): path.name for path in writable_folder(folder).iterdir()}
    names = [f"{name}.png" for name in distinct_names([each.names for each in subjects])]
    # A name that differs from a present one only in case is that file, as it would be on Windows.
    return [folder.resolve() / present.get(folded(name), name) for name in names]
