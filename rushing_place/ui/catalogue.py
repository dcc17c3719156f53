"""The looks on offer: the shipped presets, and those that the user has saved."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import bpy

from ..effects.look import Look
from ..effects.presets import load_look, save_look, shipped_looks
from ..errors import UserError, unknown
from ..scene.preset_pictures import PICTURES, PLAIN_PICTURE, write_pictures

LONGEST_NAME = 60
_CONTROLS = r"[\x00-\x1f]"


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    path: Path
    is_own: bool

    @property
    def picture(self) -> Path:
        found = (self.path.parent if self.is_own else PICTURES) / f"{self.path.stem}.png"
        return found if found.is_file() else PLAIN_PICTURE

    @property
    def key(self) -> str:
        """What `find_look` takes to mean this one, even if another has its name."""
        return str(self.path) if self.is_own else self.path.stem

    def is_called(self, name: str) -> bool:
        return _folded(name) == _folded(self.name) or name == self.key


def own_folder() -> Path:
    extension = __name__.removesuffix(".ui.catalogue")
    return Path(bpy.utils.extension_path_user(extension, path="looks"))


def presets() -> list[Preset]:
    """The shipped ones, then the user's by name."""
    own = [_preset(path, True) for path in own_folder().glob("*.toml") if path.is_file()]
    shipped = [_preset(path, False) for path in shipped_looks().values()]
    return shipped + sorted(own, key=lambda preset: _folded(preset.name))


def preset_called(name: str) -> Preset | None:
    return next((preset for preset in presets() if preset.is_called(name)), None)


def find_look(name_or_path: str) -> Look:
    if preset := preset_called(name_or_path):
        return load_look(preset.path)
    path = Path(bpy.path.abspath(name_or_path))
    if path.suffix or len(path.parts) > 1:
        return load_look(path)
    names = [preset.name if preset.is_own else preset.path.stem for preset in presets()]
    raise unknown("preset", name_or_path, names)


def save_own(look: Look, *, replace: bool = False) -> None:
    """Keep a look, with its thumbnail, under its own name."""
    if not 0 < len(look.name.strip()) <= LONGEST_NAME or re.search(_CONTROLS, look.name):
        raise UserError(f"Give the preset a name of 1 to {LONGEST_NAME} characters, on one line.")
    taken = preset_called(look.name)
    if taken and not taken.is_own:
        raise UserError(f"{taken.name!r} is a shipped preset. Choose another name.")
    if taken and not replace:
        raise UserError(f"You already have a preset {taken.name!r}. Rename or replace it.")
    path = taken.path if taken else _new_path(look.name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    save_look(look, path)
    write_pictures({path.with_suffix(".png"): look})


def import_own(path: Path) -> Look:
    """Keep a copy of a preset's file, numbered if a different look has its name."""
    look, number = load_look(path), 1
    name = re.sub(_CONTROLS, " ", look.name)[:LONGEST_NAME].strip() or "Look"
    look = Look(name, look.description, look.steps)
    taken = preset_called(name)
    while taken and load_look(taken.path).steps != look.steps:
        number += 1
        look = Look(f"{name[: LONGEST_NAME - 4]} {number}", look.description, look.steps)
        taken = preset_called(look.name)
    if not taken:
        save_own(look)
    return look


def delete_own(name: str) -> None:
    own = [preset for preset in presets() if preset.is_own and preset.is_called(name)]
    if not own:
        raise UserError(f"You have saved no preset called {name!r}.")
    try:
        own[0].path.unlink()
        own[0].path.with_suffix(".png").unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot delete {own[0].path}: {error.strerror}.") from None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def _new_path(name: str) -> Path:
    """A file name that any system accepts. The digest keeps "a/b" apart from "a:b"."""
    words = "-".join(re.findall(r"\w+", _folded(name)))[:40] or "look"
    path = own_folder() / f"{words}-{hashlib.sha256(_folded(name).encode()).hexdigest()[:6]}.toml"
    # A file whose name was changed by hand is another preset now.
    while path.exists():
        path = path.with_stem(f"{path.stem}_")
    return path


def _preset(path: Path, is_own: bool) -> Preset:
    return Preset(*_about(path, path.stat().st_mtime_ns), path, is_own)


@lru_cache(maxsize=1024)
def _about(path: Path, _modified: int) -> tuple[str, str]:
    try:
        look = load_look(path)
    except UserError as error:
        # It stays in the picker, where choosing it names the fault.
        return path.stem, str(error)
    return look.name, look.description
