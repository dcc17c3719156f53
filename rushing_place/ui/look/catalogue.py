"""The looks on offer: the shipped presets, and those that the user has saved."""

import hashlib
import re
from pathlib import Path

from ...effects.look import Look
from ...effects.presets import load_look, save_look
from ...errors import UserError
from ...scene.assets.look_pictures import PICTURES, PLAIN_PICTURE, write_pictures
from ..common.presets import Preset, Presets, folded

LONGEST_NAME = 60
_CONTROLS = r"[\x00-\x1f]"
_LOOKS = Presets("looks", load_look, first="rushing-place")

presets, preset_called, find_look = _LOOKS.presets, _LOOKS.called, _LOOKS.find


def own_folder() -> Path:
    return _LOOKS.own_folder()


def picture_of(preset: Preset) -> Path:
    found = (preset.path.parent if preset.is_own else PICTURES) / f"{preset.path.stem}.png"
    return found if found.is_file() else PLAIN_PICTURE


def save_own(look: Look, *, replace: bool = False) -> None:
    """Keep a look, with its thumbnail, under its own name."""
    if not 0 < len(look.name.strip()) <= LONGEST_NAME or re.search(_CONTROLS, look.name):
        raise UserError(f"Give the preset a name of 1 to {LONGEST_NAME} characters, on one line.")
    path = _LOOKS.replaced_by(look.name, replace=replace) or _new_path(look.name)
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


def _new_path(name: str) -> Path:
    """A file name that any system accepts. The digest keeps "a/b" apart from "a:b"."""
    words = "-".join(re.findall(r"\w+", folded(name)))[:40] or "look"
    path = own_folder() / f"{words}-{hashlib.sha256(folded(name).encode()).hexdigest()[:6]}.toml"
    # A file whose name was changed by hand is another preset now.
    while path.exists():
        path = path.with_stem(f"{path.stem}_")
    return path
