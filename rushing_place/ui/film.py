"""The end of Render Film: the frames that Blender wrote, as videos beside them."""

import tempfile
from itertools import count
from pathlib import Path
from typing import Any

import bpy

from ..backends.images import load_data
from ..errors import UserError
from .live.encoding import encode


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
        with tempfile.TemporaryDirectory(prefix=".film-", dir=folder) as scratch:
            for target in targets:
                draft = Path(scratch, f"video{target.suffix}")
                encode(pictures, size, scene, numbers.start, draft, shape).replace(target)
    except (OSError, RuntimeError) as error:
        cause = str(error).strip().splitlines()[0].removeprefix("Error: ")
        raise UserError(f"The frames are in {folder}, but the video failed: {cause}") from None
    return targets


def _size(picture: Path) -> tuple[int, int]:
    image = load_data(picture)
    width, height = image.size
    bpy.data.images.remove(image)
    return width, height
