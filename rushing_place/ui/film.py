"""The end of Render Film: the frames that Blender wrote, as videos beside them."""

from itertools import count
from pathlib import Path
from typing import Any

import bpy

from ..backends.images import load_data
from ..errors import UserError
from ..files import draft_folder, writable_folder, writing
from ..truncation import Truncated, check_png
from .live.encoding import encode


def check_room(scene: bpy.types.Scene) -> None:
    """Before rendering, since on a full disk Blender would empty the frames that are there."""
    if scene.render.save_output:
        writable_folder(Path(scene.render.frame_path(frame=scene.frame_start)).absolute().parent)


def check_frames(scene: bpy.types.Scene) -> None:
    """Blender finishes a render even if the disk filled up on the way."""
    numbers = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    frames = (Path(scene.render.frame_path(frame=number)).absolute() for number in numbers)
    is_png = scene.render.image_settings.file_format == "PNG"
    # In stereo, each view has a name of its own.
    if damaged := [frame for frame in frames if is_png and frame.exists() and _is_cut_short(frame)]:
        with writing(damaged[0]):
            for frame in damaged:  # Or a render that keeps existing frames would keep these.
                frame.unlink()
            raise Truncated
    # For other formats, the sign is that the disk is still full.
    check_room(scene)


def write_videos(scene: Any, suffixes: list[str]) -> list[Path]:
    """Under the next free name. Frames that the step skips hold the one before."""
    numbers = range(scene.frame_start, scene.frame_end + 1)
    held = [number - (number - numbers.start) % scene.frame_step for number in numbers]
    pictures = [Path(scene.render.frame_path(frame=number)).absolute() for number in held]
    folder = pictures[0].parent
    for picture in pictures:
        if picture.parent != folder or not picture.is_file():
            raise UserError(f"No video was made, since {picture.name} is not in {folder}.")
    shot = Path(bpy.data.filepath).stem or "film"
    takes = ([folder / f"{shot}-{take:03}{suffix}" for suffix in suffixes] for take in count(1))
    targets = next(take for take in takes if not any(path.exists() for path in take))
    size, shape = _size(pictures[0]), (scene.render.pixel_aspect_x, scene.render.pixel_aspect_y)
    try:
        # Beside the frames, so that each video arrives in one step.
        with draft_folder(folder) as scratch:
            for target in targets:
                draft = scratch / f"video{target.suffix}"
                encode(pictures, size, scene, numbers.start, draft, shape).replace(target)
    except (OSError, RuntimeError) as error:
        said = getattr(error, "strerror", None) or str(error)
        cause = said.strip().splitlines()[0].removeprefix("Error: ")
        raise UserError(f"The frames are in {folder}, but the video failed: {cause}") from None
    return targets


def _is_cut_short(png: Path) -> bool:
    try:
        check_png(png)
    except Truncated:
        return True
    return False


def _size(picture: Path) -> tuple[int, int]:
    image = load_data(picture)
    width, height = image.size
    bpy.data.images.remove(image)
    return width, height
