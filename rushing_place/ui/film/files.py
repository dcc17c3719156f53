"""Render Film's files: guarding the frames that Blender writes, and making videos of them."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...blender.images import load_data
from ...errors import UserError, cause_of
from ...files import beside, draft_folder, writable_folder, writing
from ...truncation import Truncated, check_png
from ..live.encoding import encode


def check_room(scene: bpy.types.Scene) -> None:
    """Before rendering, since on a full disk Blender would empty the frames that are there."""
    if scene.render.save_output:
        writable_folder(Path(scene.render.frame_path(frame=scene.frame_start)).absolute().parent)


class FrameGuard:
    """Watches one render. Blender writes over earlier frames in place, and goes on if that fails.

    So each earlier frame is set aside until its successor is known to be whole.
    """

    def __init__(self) -> None:
        self.is_complete = False
        self._frame: Path | None = None
        self._damaged: list[Path] = []
        events = bpy.app.handlers
        self._handlers: list[tuple[list[Any], Callable[..., None]]] = [
            (events.render_pre, self._before_frame),
            (events.render_write, self._after_frame),
            (events.render_complete, self._after_all),
        ]
        for handlers, handler in self._handlers:
            handlers.append(handler)

    def stop(self) -> None:
        for handlers, handler in self._handlers:
            if handler in handlers:
                handlers.remove(handler)
        self._settle(is_whole=False)

    def check(self) -> None:
        for frame in self._damaged[:1]:
            with writing(frame):
                raise Truncated

    def _before_frame(self, scene: Scene, *_: object) -> None:
        self._settle(is_whole=False)
        render = scene.render
        if render.save_output and not (render.is_movie_format or render.use_multiview):
            self._frame = Path(render.frame_path(frame=scene.frame_current)).absolute()
            if self._frame.is_file():
                self._frame.replace(beside(self._frame, "earlier"))

    def _after_frame(self, *_: object) -> None:
        if self._frame:
            if not (is_whole := _is_whole(self._frame)):
                self._damaged.append(self._frame)
            self._settle(is_whole)

    def _after_all(self, *_: object) -> None:
        self.is_complete = True

    def _settle(self, is_whole: bool) -> None:
        if frame := self._frame:
            self._frame, earlier = None, beside(frame, "earlier")
            if is_whole:
                earlier.unlink(missing_ok=True)
            elif earlier.exists():
                earlier.replace(frame)
            elif frame.is_file():  # A render that keeps existing frames would keep this one.
                frame.unlink()


def write_videos(scene: Scene, suffixes: list[str]) -> list[Path]:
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
        cause = cause_of(error)
        raise UserError(f"The frames are in {folder}, but the video failed: {cause}") from None
    return targets


def _is_whole(frame: Path) -> bool:
    """For formats other than PNG, the sign of a cut is that the disk is still full."""
    try:
        check_png(frame) if frame.suffix == ".png" else writable_folder(frame.parent)
    except (OSError, UserError):
        return False
    return True


def _size(picture: Path) -> tuple[int, int]:
    image = load_data(picture)
    width, height = image.size
    bpy.data.images.remove(image)
    return width, height
