"""The presets of one kind that are on offer: those shipped, and those that the user has saved."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import bpy

from ... import preset_files
from ...errors import UserError, unknown

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    path: Path
    is_own: bool

    @property
    def key(self) -> str:
        """What `Shelf.find` takes to mean this one, even if another has its name."""
        return str(self.path) if self.is_own else self.path.stem

    def is_called(self, name: str) -> bool:
        names = (self.name, self.path.stem) if self.is_own else (self.name,)
        return name == self.key or folded(name) in map(folded, names)


@dataclass(frozen=True)
class Presets(Generic[Loaded]):
    kind: str
    load: Callable[[Path], Loaded]
    first: str = ""

    def own_folder(self, *, create: bool = False) -> Path:
        extension = __name__.removesuffix(".ui.common.presets")
        return Path(bpy.utils.extension_path_user(extension, path=self.kind, create=create))

    def presets(self) -> list[Preset]:
        """The shipped ones, then the user's by name."""
        files = filter(Path.is_file, self.own_folder().glob("*.toml"))
        own = sorted((self._preset(path, True) for path in files), key=lambda p: folded(p.name))
        shipped = sorted(preset_files.shipped(self.kind).items(), key=lambda p: p[0] != self.first)
        return [self._preset(path, False) for _, path in shipped] + own

    def called(self, name: str) -> Preset | None:
        return next((preset for preset in self.presets() if preset.is_called(name)), None)

    def find(self, name_or_path: str) -> Loaded:
        return self.load(self.locate(name_or_path))

    def locate(self, name_or_path: str) -> Path:
        if preset := self.called(name_or_path):
            return preset.path
        path = Path(bpy.path.abspath(name_or_path))
        if path.suffix or len(path.parts) > 1 or path.is_file():
            return path
        names = [preset.name if preset.is_own else preset.key for preset in self.presets()]
        raise unknown("preset", name_or_path, names)

    def replaced_by(self, name: str, *, replace: bool) -> Path | None:
        """The file that saving under this name would overwrite, if that is allowed."""
        taken = self.called(name)
        if taken and not taken.is_own:
            raise UserError(f"{taken.name!r} is a shipped preset. Choose another name.")
        if taken and not replace:
            raise UserError(f"You already have a preset {taken.name!r}. Rename or replace it.")
        return taken.path if taken else None

    def file_to_save(self, filepath: str, *, replace: bool) -> Path:
        """The file for a preset that is named after it, if saving there is allowed."""
        if not bpy.path.basename(filepath).removesuffix(".toml").strip():
            raise UserError("Give the preset's file a name.")
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(filepath), ".toml"))
        if path.exists():
            if not replace:
                raise UserError(f"{path} exists. Choose another name, or tick Replace.")
        elif path.parent == self.own_folder():
            # Of two presets with one name, only the first could be found by it.
            return self.replaced_by(path.stem, replace=replace) or path
        return path

    def _preset(self, path: Path, is_own: bool) -> Preset:
        return Preset(*_about(self.load, path, path.stat().st_mtime_ns), path, is_own)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


@lru_cache(maxsize=1024)
def _about(load: Any, path: Path, _modified: int) -> tuple[str, str]:
    try:
        preset = load(path)
    except UserError as error:
        # It stays on offer, where choosing it names the fault.
        return path.stem, str(error)
    return preset.name, preset.description
