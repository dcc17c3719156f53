"""Fitting a chosen look, and trying every look on the shot. A second Blender does the rendering."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
from bpy.types import Context, Scene

from ...blender.program import in_background
from ...effects.look import Look
from ...effects.presets import by_group, load_look
from ...errors import UserError
from ...messages import Message
from ...scene.choosing import choose_look
from ...scene.choosing.snapshot import write_scene
from ...scene.compositing.hand_tones import tones_digest
from ..common.handlers import is_rendering
from ..common.operator import polled
from ..common.presets import Preset
from .hooks import errands
from .hooks.picker import look_name
from .operators import lacks_camera
from .presets import LOOKS, trial_picture

_FITTING = "Fitting..."


def choose_and_fit(scene: Scene, look: Look, *, is_own: bool) -> None:
    if not choose_look(scene, look, is_own=is_own):
        errands.leave_note(scene, "Your own tones were kept. Fit Tones would replace them.")
    elif lacks_camera(scene):
        errands.leave_note(scene, "With no camera, the tones were not fitted.")
    else:
        start_fit(scene)


def start_fit(scene: Scene) -> None:
    errands.start(errands.FIT, scene, _fitting(scene.session_uid, _state_of(scene)))


def start_trial(scene: Scene) -> None:
    presets = [each for held in by_group(LOOKS.presets()).values() for each in held]
    pictures = [(str(p.path), str(trial_picture(p, scene))) for p in presets if _is_sound(p)]

    messages: list[Message] = []

    def progress() -> str:
        done = sum(each["kind"] == "tried" for each in messages)
        return f"Look {done} of {len(pictures)}" if done else "Rendering the Shot..."

    data = {"pictures": pictures, "as_details": True}
    steps = _on_a_copy(scene.session_uid, "try_looks", data, messages, progress)
    errands.start(errands.TRIAL, scene, steps)


def _fitting(session_uid: int, state: object) -> errands.Steps:
    messages: list[Message] = []

    def work() -> errands.Steps:
        yield from _on_a_copy(session_uid, "fit_shot", {}, messages, lambda: _FITTING)
        while is_rendering() or _is_user_editing(bpy.context):
            yield _FITTING

    with closing(work()) as steps:
        for progress in steps:
            yield progress
            # Then the user has undone the choice, made another, or set the tones.
            if _state_of(polled(errands.scene_with(session_uid))) != state:
                return
    fit = next(each for each in messages if each["kind"] == "fit")
    operators: Any = bpy.ops  # The stubs know only Blender's own.
    # A timer has no window, and undo needs one.
    with bpy.context.temp_override(window=next(iter(bpy.context.window_manager.windows), None)):
        if operators.ed.redo.poll():
            raise UserError("The tones were not fitted, so that you can still redo.")
        operators.rushing_place.take_fit(
            "EXEC_DEFAULT", True, scene=session_uid, message=json.dumps(fit)
        )


def _on_a_copy(
    session_uid: int,
    task: str,
    data: Mapping[str, object],
    messages: list[Message],
    progress: Callable[[], str],
) -> errands.Steps:
    """Run a task of `headless.choosing` on the scene as it is now, and fill `messages`."""
    while is_rendering():
        yield progress()
    with TemporaryDirectory(prefix="rushing-place-", ignore_cleanup_errors=True) as folder:
        shot = write_scene(polled(errands.scene_with(session_uid)), Path(folder))
        with closing(in_background(task, {**shot, **data}, Path(folder), messages.append)) as steps:
            for _ in steps:
                yield progress()


def _state_of(scene: Scene) -> object:
    return look_name(scene), tones_digest(scene)


def _is_user_editing(context: Context) -> bool:
    """An undo step in the middle of a drag or a stroke would record half of it."""
    running = (each for window in context.window_manager.windows for each in window.modal_operators)
    return any(each.bl_options & {"UNDO", "UNDO_GROUPED", "BLOCKING"} for each in running)


def _is_sound(preset: Preset) -> bool:
    """One damaged preset must not cost the others their pictures."""
    try:
        return all(Path(each).is_file() for each in load_look(preset.path).image_paths().values())
    except UserError:
        return False
