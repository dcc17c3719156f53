"""One text for all that decides a shot's pictures. It holds no path or date of this machine."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from ...effects.parameters import Image
from ...errors import UserError
from ..extension import read_sources
from .renderer import requested_look

_ALTER_NO_PICTURE = {"frames", "anyway", "first_take_only", "with_sound"}
# These choose which files are written. Blender says if a format's depth needs telling apart.
_ALTER_NO_PICTURE |= {"save_passes", "layers", "no_file_outputs", "format"}
# Text that a shot may read, and whose line endings a checkout on Windows changes.
_TEXT_SUFFIXES = {".ocio", ".osl", ".oso", ".ies", ".usda"}


class Fingerprint:
    def __init__(self, shot: Path | None, request: dict[str, Any]) -> None:
        """Call this before Blender opens the shot, and `add` afterwards."""
        self._files: dict[Path, tuple[object, str]] = {}
        facts = {name: value for name, value in request.items() if name not in _ALTER_NO_PICTURE}
        if subject := facts.pop("subject", None):
            facts["subject"] = sorted(set(subject))
        if palette := facts.pop("palette", None):
            facts["palette"] = palette
        if request["look"] is not None:
            facts["look"], facts["settings"] = _look_values(request), None
        else:
            facts["settings"] = [_setting(text) for text in request["settings"]]
        if shot is None or request["look"] is not None or request["fit"] or palette:
            facts["sources"] = hashlib.sha256(repr(read_sources()).encode()).hexdigest()
        if config := os.environ.get("OCIO"):
            facts["colour"] = file_digest(Path(config)) or config
        self._facts = facts | {"shot": shot and self._watch(shot)}

    def add(self, files: list[tuple[str, Path]], machine: dict[str, Any]) -> None:
        self.refuse_changes()
        # Blender has read the shot and its libraries for good, so artists may go on saving them.
        self._facts["files"] = sorted((name, self._watch(path)) for name, path in files)
        self._facts["machine"] = machine
        self.paths = list(self._files)
        self._files = {path: seen for path, seen in self._files.items() if path.suffix != ".blend"}

    @property
    def text(self) -> str:
        return hashlib.sha256(json.dumps(self._facts, sort_keys=True).encode()).hexdigest()[:32]

    def refuse_changes(self) -> None:
        """Blender may read a texture or a bake again for each frame."""
        for path, (status, digest) in self._files.items():
            if file_status(path) != status and self._watch(path) != digest:
                raise UserError(f"{path} changed during the render. Run the command again.")

    def _watch(self, path: Path) -> str:
        self._files[path] = file_status(path), file_digest(path)
        return self._files[path][1]


def file_status(path: Path) -> tuple[int, int, int] | None:
    """While this is the same, so is the content."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


def file_digest(path: Path) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises for a name that is too long)
        return ""
    if path.suffix.lower() in _TEXT_SUFFIXES:
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _look_values(request: dict[str, Any]) -> list[Any]:
    look = requested_look(request)
    return [
        (
            step.effect.name,
            name,
            file_digest(Path(str(value)))
            if isinstance(step.effect.parameters[name], Image)
            else repr(value),
        )
        for step in look.steps
        for name, value in step.values.items()
    ]


def _setting(text: str) -> tuple[str, str]:
    """A value may name a texture."""
    name, _, value = text.partition("=")
    return name, file_digest(Path(value.strip()).expanduser()) or value
