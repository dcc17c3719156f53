"""Render the frames that the command asks for, to the scratch folder where it collects them."""

import json
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Node, Scene

from ..blender.output_paths import as_output_path
from ..effects.palettes.choosing import FIT
from ..errors import UserError, cause_of
from ..files import writing
from ..messages import note, send
from ..scene.compositing.tone import look_exposure
from ..scene.film.check import picture_files
from ..scene.film.saved_passes import add_pass_writer, frame_numbers
from ..scene.film.sound import has_sound, mix_down
from ..scene.look import has_look, read_look
from ..scene.subject import subject_of
from .checking import (
    fix_problems,
    note_misreadings,
    problems_of,
    refuse_problems,
    remedy,
    scene_context,
)
from .output import prepare_output
from .overrides import apply_overrides
from .shot_file import open_shot, refuse_blocked_drivers, save_shot


def render_shot(
    path: str,
    scene: str | None,
    allow_scripts: bool,
    frames: list[int] | None,
    save_passes: bool = False,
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
        if not has_look(opened):
            note("The shot has no look, so it renders as it is. --look gives it one.")
        is_fitted = overrides.get("fit", False) or overrides.get("palette") == FIT
        render_frames(opened, frames, save_passes, is_fitted)


def check_shot(path: str, scene: str | None, allow_scripts: bool, fixed_copy: str | None) -> None:
    opened = open_shot(path, scene, allow_scripts)
    with scene_context(opened):
        if fixed_copy:
            _save_fixed(opened, Path(fixed_copy), allow_scripts)
        for problem in problems_of(opened, allow_scripts):
            send("problem", text=problem.text, remedy=remedy(problem))
        note_misreadings(opened)


def _save_fixed(scene: Scene, copy: Path, allow_scripts: bool) -> None:
    """The command has made sure that no file has this name."""
    with writing(copy):
        try:
            # Saved before fixing too, since Blender finds a bake on disk by the file's name.
            save_shot(copy)
            fix_problems(scene, problems_of(scene, allow_scripts))
            save_shot(copy)
        except BaseException:
            copy.unlink(missing_ok=True)
            raise


def render_frames(
    scene: Scene, frames: list[int] | None, save_passes: bool = False, is_fitted: bool = False
) -> None:
    """Describe the shot, then answer each line of standard input with a frame or with sound."""
    own = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    get_ready([scene], frames or list(own), scene.frame_end, is_fitted)
    pass_writer = add_pass_writer(scene) if save_passes else None
    # Not `bpy.app.tempdir`, which Blender may delete before the command collects the frames.
    scratch = Path(tempfile.gettempdir())
    for request in map(json.loads, sys.stdin.buffer):
        if "frame" in request:
            render_frame(scene, request["frame"], scratch, pass_writer)
        else:
            try:
                sound = mix_down(scene, request["first"], request["last"], scratch)
            except RuntimeError as error:
                raise UserError(f"The sound could not be mixed: {cause_of(error)}") from None
            send("sound", path=str(sound))


def get_ready(scenes: list[Scene], frames: list[int], end: int, is_fitted: bool = False) -> None:
    """Prepare scenes whose frames make one video, and describe it to the command."""
    for scene in scenes:
        prepare_output(scene)
    render = scenes[0].render
    send(
        "ready",
        frames=frames,
        step=scenes[0].frame_step,
        end=end,
        # The base is a single-precision float, in which 1.001 is not exact.
        rate=str(render.fps / Fraction(f"{render.fps_base:.6g}")),
        pixel_aspect=render.pixel_aspect_x / render.pixel_aspect_y,
        has_sound=has_sound(scenes[0]),
        files=[(name, str(path)) for scene in scenes for name, path in picture_files(scene)],
        machine=_machine_facts(scenes[0], is_fitted),
    )


def _machine_facts(scene: Scene, is_fitted: bool) -> dict[str, Any]:
    """What alters the frames, and may differ between machines given the same file and options."""
    facts = {
        "blender": bpy.app.version[:2],
        "denoised": scene.render.engine == "CYCLES" and scene.cycles.use_denoising,
    }
    if is_fitted:
        numbers = read_look(scene).numbers() | {"exposure": look_exposure(scene).default_value}
        facts["fitted"] = {name: round(value, 3) for name, value in numbers.items()}
        if subject := subject_of(scene):
            facts["subject"] = sorted(each.name for each in subject)
    return facts


def render_frame(scene: Scene, number: int, scratch: Path, pass_writer: Node | None) -> None:
    picture = scratch / f"{number}.png"
    scene.render.filepath = as_output_path(picture)
    if pass_writer:
        pass_writer.directory = as_output_path(scratch)
        pass_writer.file_name = f"{number}.exr"
    scene.frame_set(number)
    refuse_blocked_drivers()
    try:
        bpy.ops.render.render(write_still=True, scene=scene.name)
    except RuntimeError as error:
        raise UserError(f"Frame {number} did not render: {cause_of(error)}") from None
    # Drivers on objects hidden from the viewport are first met by the render.
    refuse_blocked_drivers()
    if not picture.exists():
        raise UserError(f"Blender wrote no picture for frame {number}.")
    passes = pass_writer and {
        "path": str(picture.with_suffix(".exr")),
        "alpha": scene.render.film_transparent,
        "numbers": frame_numbers(scene),
    }
    send("frame", path=str(picture), passes=passes)
