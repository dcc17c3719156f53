"""Render the frames that the command asks for, to the scratch folder where it collects them."""

import json
import sys
import tempfile
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.types import Node, Scene

from ..blender.originals import changed
from ..blender.output_paths import as_output_path
from ..blender.scratch import scratch_data
from ..errors import UserError, cause_of
from ..files import writing
from ..messages import send
from ..scene.compositing.tone import look_exposure
from ..scene.film.check import picture_files
from ..scene.film.saved_passes import add_pass_writer, cut_numbers, frame_numbers
from ..scene.film.sound import has_sound, mix_down
from ..scene.film.transparency import is_cut_out, papers_on
from ..scene.look import read_look
from ..scene.subject import subject_of
from ..truncation import check_png
from .file_outputs import FileOutputs
from .output import is_usual, prepare_output
from .shot_file import refuse_blocked_drivers


class Wanted(NamedTuple):
    format: str | None = None
    passes: bool = False
    file_outputs: bool = False
    fit: bool = False


def render_frames(scene: Scene, frames: list[int] | None, wanted: Wanted) -> None:
    """Describe the shot, then answer each line of standard input with a picture or with sound."""
    frames = frames or list(range(scene.frame_start, scene.frame_end + 1, scene.frame_step))
    # Not `bpy.app.tempdir`, which Blender may delete before the command collects the frames.
    scratch = Path(tempfile.gettempdir())
    outputs = get_ready([scene], frames, scene.frame_end, wanted)
    pass_writer = add_pass_writer(scene) if wanted.passes else None
    for request in map(json.loads, sys.stdin.buffer):
        if "frame" in request:
            render_frame(scene, request["frame"], scratch, pass_writer, outputs)
        elif "paper" in request:
            send_paper(scene, request["paper"])
        elif "show" in request:
            send("shown", path=str(_shown(scene, request["show"], scratch)))
        else:
            try:
                sound = mix_down(scene, request["first"], request["last"], scratch)
            except RuntimeError as error:
                raise UserError(f"The sound could not be mixed: {cause_of(error)}") from None
            send("sound", path=str(sound))


def get_ready(scenes: list[Scene], frames: list[int], end: int, wanted: Wanted) -> FileOutputs:
    """Prepare scenes whose frames make one video, and describe it to the command."""
    chosen, *_ = [prepare_output(scene, wanted.format) for scene in scenes]
    first, render = scenes[0], scenes[0].render
    outputs = FileOutputs(first, frames, Path(tempfile.gettempdir()), wanted.file_outputs)
    depth = {} if is_usual(chosen) else {"depth": chosen.depth}
    send(
        "ready",
        frames=frames,
        step=first.frame_step,
        end=end,
        # The base is a single-precision float, in which 1.001 is not exact.
        rate=str(render.fps / Fraction(f"{render.fps_base:.6g}")),
        pixel_aspect=render.pixel_aspect_x / render.pixel_aspect_y,
        has_sound=has_sound(first),
        files=[(name, str(path)) for scene in scenes for name, path in picture_files(scene)],
        machine=_machine_facts(first, wanted.fit) | depth,
        suffix=chosen.suffix,
        has_layers=outputs.has_layers,
        outputs=[outputs.targets[frame] for frame in frames],
    )
    return outputs


def send_paper(scene: Scene, number: int) -> None:
    send("paper", colour=papers_on(scene, [number])[0])


def _shown(scene: Scene, frame: str, scratch: Path) -> Path:
    """A frame of linear light, as the shot's own view transform displays it."""
    path, settings = scratch / "shown.png", scene.render.image_settings
    with scratch_data(), changed(settings, file_format="PNG", color_depth="16"), writing(path):
        try:
            bpy.data.images.load(frame).save_render(str(path), scene=scene, quality=0)
        except RuntimeError as error:
            raise UserError(f"Cannot show {frame}: {cause_of(error)}") from None
        check_png(path)
    return path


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


def render_frame(
    scene: Scene, number: int, scratch: Path, pass_writer: Node | None, outputs: FileOutputs
) -> None:
    picture = scratch / f"{number}{scene.render.file_extension}"
    scene.render.filepath = as_output_path(picture)
    if pass_writer:
        pass_writer.directory = as_output_path(scratch)
        pass_writer.file_name = f"{number}-passes.exr"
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
        "path": str(scratch / pass_writer.file_name),
        "alpha": is_cut_out(scene),
        "numbers": frame_numbers(scene) | cut_numbers(scene),
    }
    send("frame", path=str(picture), passes=passes, **outputs.written(number))
