"""Open a shot for the command, and check it or render it."""

from pathlib import Path
from typing import Any

from bpy.types import Scene

from ..effects.palettes.choosing import FIT
from ..errors import UserError
from ..files import writing
from ..messages import note, send
from ..scene.film.check import find_stale, strip_problems
from ..scene.film.layers import write_layers
from ..scene.look import has_look
from .checking import (
    fix_problems,
    note_misreadings,
    problems_of,
    refuse_problems,
    remedy,
    scene_context,
)
from .frames import Wanted, render_frames
from .overrides import apply_overrides
from .shot_file import disk_bakes_copied, open_shot, refuse_blocked_drivers, save_shot


def render_shot(
    path: str,
    scene: str | None,
    allow_scripts: bool,
    frames: list[int] | None,
    save_passes: bool = False,
    format: str | None = None,
    layers: bool = False,
    no_file_outputs: bool = False,
    fix: bool = False,
    anyway: bool = False,
    with_sound: bool = False,
    **overrides: Any,  # noqa: ANN401
) -> None:
    opened = open_shot(path, scene, allow_scripts)
    if fix:  # Before the overrides, since fitting tones renders frames.
        with scene_context(opened):
            fix_problems(opened, problems_of(opened, allow_scripts))
    apply_overrides(opened, **overrides)
    with scene_context(opened):
        refuse_problems(problems_of(opened, allow_scripts, with_sound), anyway)
        refuse_blocked_drivers()
        for stale in find_stale(opened, simulates=False):
            note(stale.text)
        if not has_look(opened):
            note("The shot has no look, so it renders as it is. --look gives it one.")
        is_fitted = overrides.get("fit", False) or overrides.get("palette") == FIT
        if layers:
            _ask_for_layers(opened)
        wanted = Wanted(format, save_passes, not no_file_outputs, is_fitted)
        render_frames(opened, frames, wanted)


def _ask_for_layers(scene: Scene) -> None:
    if not has_look(scene):
        raise UserError("The shot has no look to take apart into --layers. Choose one with --look.")
    write_layers(scene).mute = False


def check_shot(path: str, scene: str | None, allow_scripts: bool, fixed_copy: str | None) -> None:
    opened = open_shot(path, scene, allow_scripts)
    with scene_context(opened):
        if fixed_copy:
            _save_fixed(opened, Path(fixed_copy), allow_scripts)
        problems = problems_of(opened, allow_scripts) + strip_problems(opened)
        for problem in problems + find_stale(opened, simulates=True):
            send("problem", text=problem.text, remedy=remedy(problem))
        note_misreadings(opened)


def _save_fixed(scene: Scene, copy: Path, allow_scripts: bool) -> None:
    """The command has made sure that no file has this name."""
    with writing(copy):
        try:
            # Blender finds a bake on disk by the file's name, so it is saved before fixing too.
            with disk_bakes_copied(copy):
                save_shot(copy)
                fix_problems(scene, problems_of(scene, allow_scripts))
                save_shot(copy)
        except BaseException:
            copy.unlink(missing_ok=True)
            raise
