"""The looks on offer: the shipped presets, and those that the user has saved."""

import re
import zlib
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Scene

from ...effects.look import Look
from ...effects.presets import draw_alike, load_look, save_look
from ...scene.assets.look_pictures import PICTURES, PLAIN_PICTURE, write_pictures
from ..common.presets import CONTROLS, LONGEST_NAME, Preset, Presets

LOOKS = Presets("looks", load_look, first="rushing-place", takes_any_name=True)


def trial_picture(preset: Preset, scene: Scene) -> Path:
    """Where this scene in this look is kept, once it has been tried. Blender clears that folder."""
    version = zlib.crc32(ascii((preset.path, preset.path.stat().st_mtime_ns)).encode())
    return Path(bpy.app.tempdir, f"rushing-place-{scene.session_uid}-{version:08x}.png")


def picture_of(preset: Preset, scene: Scene | None = None) -> Path:
    if scene and (tried := trial_picture(preset, scene)).is_file():
        return tried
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
    look = replace(look, name=name)
    taken = LOOKS.called(name)
    while taken and not draw_alike(load_look(taken.path), look):
        number += 1
        look = replace(look, name=f"{name[: LONGEST_NAME - 4]} {number}")
        taken = LOOKS.called(look.name)
    if not taken:
        write_look(look, LOOKS.path_for_name(look.name, replace=False))
    return look
