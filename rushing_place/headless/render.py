"""Render frames to the command's scratch folder, from which it collects them."""

import tempfile
from fractions import Fraction
from pathlib import Path
from typing import Any

import bpy

from ..demo import build_shot
from ..errors import UserError
from ..messages import note, send
from ..scene.compositor_tree import shown_layer
from ..scene.look import has_look
from ..scene.saved_passes import add_pass_writer, frame_numbers
from .output import prepare_output
from .overrides import apply_overrides
from .shot_file import open_shot, refuse_blocked_drivers


def render_shot(
    path: str,
    scene: str | None,
    allow_scripts: bool,
    frames: list[int] | None,
    save_passes: bool = False,
    **overrides: Any,
) -> None:
    opened = open_shot(path, scene, allow_scripts)
    apply_overrides(opened, **overrides)
    if not has_look(opened):
        note("The shot has no look, so it renders as it is. --look gives it one.")
    elif not opened.render.use_compositing:
        raise UserError(
            "The shot's look cannot show: Output > Post Processing > Compositing is off."
        )
    # Blender renders a still at the frame of the context's scene, whichever scene it is given.
    context: Any = bpy.context
    with context.temp_override(scene=opened, view_layer=shown_layer(opened)):
        render_frames(opened, frames, save_passes)


def render_demo(name: str, path: str, frames: list[int] | None, **overrides: Any) -> None:
    scene = build_shot(name)
    apply_overrides(scene, **overrides)
    try:
        # Blender keeps a file that was already there as .blend1.
        bpy.ops.wm.save_as_mainfile(filepath=path, compress=True)
    except RuntimeError as error:
        raise UserError(f"Cannot save {path}: {_cause(error)}") from None
    render_frames(scene, frames)


def render_frames(
    scene: bpy.types.Scene, frames: list[int] | None, save_passes: bool = False
) -> None:
    prepare_output(scene)
    pass_writer = add_pass_writer(scene) if save_passes else None
    render = scene.render
    numbers = frames or range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    send(
        "started",
        count=len(numbers),
        # The base is a single-precision float, in which 1.001 is not exact.
        rate=str(render.fps / Fraction(f"{render.fps_base:.6g}")),
        pixel_aspect=render.pixel_aspect_x / render.pixel_aspect_y,
    )
    for number in numbers:
        # Not Blender's own folder there, which it may delete before the command has collected.
        picture = Path(tempfile.gettempdir(), f"{number}.png")
        render.filepath = _as_output_path(picture)
        if pass_writer:
            pass_writer.directory = _as_output_path(picture.parent)
            pass_writer.file_name = f"{number}.exr"
        scene.frame_set(number)
        refuse_blocked_drivers()
        try:
            bpy.ops.render.render(write_still=True, scene=scene.name)
        except RuntimeError as error:
            raise UserError(f"Frame {number} did not render: {_cause(error)}") from None
        # Drivers on objects hidden from the viewport are first met by the render.
        refuse_blocked_drivers()
        if not picture.exists():
            raise UserError(f"Blender wrote no picture for frame {number}.")
        if pass_writer:
            send(
                "passes",
                number=number,
                path=str(picture.with_suffix(".exr")),
                alpha=render.film_transparent,
                numbers=frame_numbers(scene),
            )
        send("frame", number=number, path=str(picture))


def _as_output_path(path: Path) -> str:
    """There, braces would name a template's variable."""
    return str(path).replace("{", "{{").replace("}", "}}")


def _cause(error: RuntimeError) -> str:
    return str(error).strip().removeprefix("Error: ")
