"""Render Film's frames: keeping the finished ones, and setting aside those of other renders."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import bpy
from bpy.types import NodeSocket, Scene

from ...blender.names import RP_MASTER, RP_PRORES, RP_VIDEO
from ...blender.originals import changed
from ...errors import UserError
from ...files import writable_folder, writing
from ...scene.film.check import picture_files
from ...scene.film.fingerprint import scene_fingerprint
from ...scene.film.output_files import (
    check_whole,
    file_outputs,
    frame_files,
    frame_path,
    is_finished,
    node_files,
)
from ...scene.film.transparency import sockets_named
from ...stamps import add_stamp, picture_stamp, put_aside
from ..common.upkeep import prepare_for_use


class FilmFrames:
    """Watches one render. Blender is told to skip the frames that are there, and each is stamped.

    With the scene's Overwrite off, the user has asked for any whole frame to be kept.
    """

    def __init__(self, scene: Scene) -> None:
        self.is_complete, self.kept = False, 0
        self.moved_to: list[Path] = []
        self._files: dict[int, list[Path]] = {}
        self._failure: UserError | None = None
        self._undo = ExitStack()
        self._make_way(scene)
        if scene.render.image_settings.color_mode != "RGBA":
            self._keep_paper(scene.session_uid)
        self._listen(bpy.app.handlers.render_write, self._after_frame)
        self._listen(bpy.app.handlers.render_complete, self._after_all)

    def stop(self) -> None:
        self._undo.close()

    def check(self) -> None:
        if self._failure:
            raise self._failure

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
            else:
                self._put_aside(there, folder)
        skipping = self._undo.enter_context(ExitStack())
        skipping.enter_context(changed(render, use_overwrite=False))
        # Saved like this, the shot would keep stale frames. A running render has its own copy.
        self._listen(bpy.app.handlers.save_pre, lambda *_: skipping.close())

    def _keep_paper(self, identity: int) -> None:
        """Blender would lay the ink on black in files with no alpha, so these get their paper."""
        cleared: list[int] = []

        def switches() -> list[NodeSocket]:
            shots = (each for each in bpy.data.scenes if each.session_uid == identity)
            return [each for shot in shots for each in sockets_named(shot, "Clear Paper")]

        def fill(*_: object) -> None:
            for index, switch in enumerate(switches()):
                if switch.default_value:
                    cleared.append(index)
                    switch.default_value = False

        def clear(*_: object) -> None:
            for index, switch in enumerate(switches()):
                if index in cleared:
                    switch.default_value = True
            cleared.clear()

        fill()
        self._undo.callback(clear)
        self._listen(bpy.app.handlers.save_pre, clear)
        self._listen(bpy.app.handlers.save_post, fill)

    def _put_aside(self, paths: list[Path], folder: Path) -> None:
        for path in paths:
            with writing(path):
                if path.is_file() and not path.stat().st_size:  # A placeholder.
                    path.unlink()
                else:
                    self.moved_to += filter(None, [put_aside(path, picture_stamp(path), folder)])

    def _listen(self, handlers: list[Callable[..., None]], handler: Callable[..., None]) -> None:
        @self._undo.callback
        def remove() -> None:
            if handler in handlers:  # Opening a file removes it too.
                handlers.remove(handler)

        handlers.append(handler)

    def _after_frame(self, scene: Scene, *_: object) -> None:
        """On a full disk, Blender leaves part of a file and goes on."""
        for path in filter(Path.is_file, self._files.get(scene.frame_current, ())):
            try:
                with writing(path):
                    if not picture_stamp(path):
                        check_whole(path)
                        add_stamp(path, self._fingerprint)
            except UserError as error:
                self._failure = self._failure or error
                path.unlink(missing_ok=True)

    def _after_all(self, *_: object) -> None:
        self.is_complete = True


def _fingerprint(scene: Scene) -> str:
    """Whichever videos are ticked, and whether or not the file was saved during a render."""
    ticks = {name: getattr(scene, name) for name in (RP_VIDEO, RP_MASTER, RP_PRORES)}
    try:
        for name in ticks:
            scene.property_unset(name)
        scene.rp_video = True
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
