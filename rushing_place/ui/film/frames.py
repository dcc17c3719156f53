"""Render Film's frames: keeping the finished ones, and setting aside those of other renders."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from uuid import uuid4

from bpy.types import Scene

from ...blender.names import RP_MASTER, RP_PRORES, RP_VIDEO
from ...blender.originals import changed
from ...errors import UserError
from ...files import writable_folder, writing
from ...scene.film.check import picture_files
from ...scene.film.fingerprint import can_resume, scene_fingerprint
from ...scene.film.output_files import (
    check_whole,
    file_outputs,
    frame_files,
    frame_path,
    is_finished,
    node_files,
    replace_stamp,
)
from ...scene.film.render_holds import held_for_render
from ...stamps import add_stamp, picture_stamp, put_aside
from ..common.upkeep import prepare_for_use
from ..live.meanwhile import listening, never_saved


class FilmFrames:
    """Watches one render. Blender is told to skip the frames that are there, and each is stamped.

    With the scene's Overwrite off, the user has asked for any whole frame to be kept.
    """

    def __init__(self, scene: Scene) -> None:
        self.is_complete, self.kept, self.kept_of_others = False, 0, 0
        self.moved_to: list[Path] = []
        self._files: dict[int, list[Path]] = {}
        self._stamped: list[Path] = []
        self._failure: UserError | None = None
        self._undo = ExitStack()
        self._make_way(scene)
        self._undo.enter_context(never_saved(partial(held_for_render, scene.session_uid)))
        self._undo.enter_context(listening(self._after_frame, "render_write"))
        self._undo.enter_context(listening(self._after_all, "render_complete"))

    def stop(self) -> None:
        self._undo.close()

    def check(self) -> None:
        if self._failure:
            raise self._failure

    def disown_if_changed(self, scene: Scene) -> bool:
        """Locking the window stops no script. If one edited the scene, no new frame is sure."""
        if not self._stamped or not can_resume(scene) or _fingerprint(scene) == self._fingerprint:
            return False
        mixture = uuid4().hex
        for path in filter(Path.is_file, self._stamped):
            with writing(path):
                replace_stamp(path, mixture)
        return True

    def _make_way(self, scene: Scene) -> None:
        render = scene.render
        first = frame_path(scene, scene.frame_start)
        folder = writable_folder(first.parent) if render.save_output else first.parent
        prepare_for_use()
        frames = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
        others = [node_files(scene, node, frames) for node in file_outputs(scene)]
        if render.is_movie_format or not render.save_output:
            # Blender skips a frame only for its picture, so this render starts again.
            targets = [path for node in others for paths in node for path in paths]
            targets += [first] * render.save_output
            _refuse_to_replace(scene, set(targets))
            self._put_aside([path for path in dict.fromkeys(targets) if path.is_file()], folder)
            return
        self._fingerprint = _fingerprint(scene)
        pictures = frame_files(scene, frames)
        # A frame's picture is stamped last, so that it vouches for the rest.
        for frame, *files in zip(frames, *others, pictures, strict=True):
            self._files[frame] = [path for paths in files for path in paths]
        _refuse_to_replace(scene, {path for paths in self._files.values() for path in paths})
        for paths in self._files.values():
            there = [path for path in paths if path.exists()]
            is_ours = there == paths and {*map(picture_stamp, there)} == {self._fingerprint}
            if is_ours or (not render.use_overwrite and is_finished(paths[-1])):
                self.kept += 1
                self.kept_of_others += picture_stamp(paths[-1]) != self._fingerprint
            else:
                self._put_aside(there, folder)

    def _put_aside(self, paths: list[Path], folder: Path) -> None:
        for path in paths:
            with writing(path):
                if path.is_file() and not path.stat().st_size:  # A placeholder.
                    path.unlink()
                else:
                    self.moved_to += filter(None, [put_aside(path, picture_stamp(path), folder)])

    def _after_frame(self, scene: Scene, *_: object) -> None:
        """On a full disk, Blender leaves part of a file and goes on."""
        for path in filter(Path.is_file, self._files.get(scene.frame_current, ())):
            try:
                with writing(path):
                    if not picture_stamp(path):
                        check_whole(path)
                        add_stamp(path, self._fingerprint)
                        self._stamped.append(path)
            except UserError as error:
                self._failure = self._failure or error
                path.unlink(missing_ok=True)

    def _after_all(self, *_: object) -> None:
        self.is_complete = True


def count_of_others(scene: Scene) -> int:
    """How many frames of other renders would be kept, because Overwrite is off."""
    if scene.render.use_overwrite:
        return 0
    frames = range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
    if not (there := [paths[-1] for paths in frame_files(scene, frames) if is_finished(paths[-1])]):
        return 0
    prepare_for_use()
    fingerprint = _fingerprint(scene)
    return sum(picture_stamp(path) != fingerprint for path in there)


def _fingerprint(scene: Scene) -> str:
    """Whichever videos are ticked, and whether or not the file was saved during a render."""
    ticks = {name: getattr(scene, name) for name in (RP_VIDEO, RP_MASTER, RP_PRORES)}
    try:
        for name in ticks:
            scene.property_unset(name)
        scene.rp_video = True
        with held_for_render(scene.session_uid):
            pass  # The first hold leaves an empty group of properties behind, which would count.
        with changed(scene.render, use_overwrite=False):
            return scene_fingerprint(scene)
    finally:
        for name, is_ticked in ticks.items():
            setattr(scene, name, is_ticked)


def _refuse_to_replace(scene: Scene, targets: set[Path]) -> None:
    if read := sorted(targets.intersection(path for _, path in picture_files(scene))):
        raise UserError(
            f"The shot reads {read[0]}, which it would replace. Change the output path."
        )
