"""The videos that Render Film makes of its frames."""

from itertools import count
from pathlib import Path

import bpy
from bpy.types import Scene

from ...blender.images import load_data
from ...errors import UserError, cause_of
from ...files import draft_folder
from ...scene.film.output_files import frame_files
from ..live.encoding import encode


def write_videos(scene: Scene, endings: list[str]) -> list[Path]:
    """Each gets the next free name. A frame that Frame Step skips repeats the one before."""
    numbers = range(scene.frame_start, scene.frame_end + 1)
    held = [number - (number - numbers.start) % scene.frame_step for number in numbers]
    pictures = [path for path, *_ in frame_files(scene, held)]
    folder = pictures[0].parent
    for picture in pictures:
        if picture.parent != folder or not picture.is_file():
            raise UserError(f"No video was made, since {picture.name} is not in {folder}.")
    shot = Path(bpy.data.filepath).stem or "film"
    takes = ([folder / f"{shot}-{take:03}{ending}" for ending in endings] for take in count(1))
    targets = next(take for take in takes if not any(path.exists() for path in take))
    size, shape = _size(pictures[0]), (scene.render.pixel_aspect_x, scene.render.pixel_aspect_y)
    try:
        # Beside the frames, so that each video arrives in one step.
        with draft_folder(folder) as scratch:
            for target, ending in zip(targets, endings, strict=True):
                draft = scratch / f"video{ending}"
                encode(pictures, size, scene, held, draft, shape).replace(target)
    except (OSError, RuntimeError) as error:
        cause = cause_of(error)
        raise UserError(f"The frames are in {folder}, but the video failed: {cause}") from None
    return targets


def _size(picture: Path) -> tuple[int, int]:
    image = load_data(picture)
    width, height = image.size
    bpy.data.images.remove(image)
    return width, height
