"""The looks on offer: the shipped presets, and those that the user has saved."""

import re
from pathlib import Path

from ...effects.look import Look
from ...effects.presets import draw_alike, load_look, save_look
from ...scene.assets.look_pictures import PICTURES, PLAIN_PICTURE, write_pictures
from ..common.presets import CONTROLS, LONGEST_NAME, Preset, Presets

LOOKS = Presets("looks", load_look, first="rushing-place", takes_any_name=True)


def picture_of(preset: Preset) -> Path:
    found = (preset.path.parent if preset.is_own else PICTURES) / f"{preset.path.stem}.png"
    return found if found.is_file() else PLAIN_PICTURE


def write_look(look: Look, path: Path) -> None:
    """Save it, with a thumbnail beside it."""
    save_look(look, path)
    write_pictures({path.with_suffix(".png"): look})


def import_own(path: Path) -> Look:
    """Keep a copy of a preset's file, numbered if a different look has its name."""
    look, number = load_look(path), 1
    name = re.sub(CONTROLS, " ", look.name)[:LONGEST_NAME].strip() or "Look"
    look = Look(name, look.description, look.steps)
    taken = LOOKS.called(name)
    while taken and not draw_alike(load_look(taken.path), look):
        number += 1
        look = Look(f"{name[: LONGEST_NAME - 4]} {number}", look.description, look.steps)
        taken = LOOKS.called(look.name)
    if not taken:
        write_look(look, LOOKS.path_for_name(look.name, replace=False))
    return look
