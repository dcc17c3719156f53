"""The steps of errands that have a second Blender work on a scene, and bring its answer back."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
from bpy.types import Scene

from ...blender.program import in_background
from ...errors import UserError
from ...messages import Message
from ...scene.choosing.snapshot import write_scene
from ..common.handlers import is_rendering
from ..common.operator import polled
from .hooks import errands

FITTING = "Fitting..."


def on_a_copy(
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


def fitting(session_uid: int, task: str, data: Mapping[str, object], taker: str) -> errands.Steps:
    """Run a task that sends a fit. The operator `taker` gives it to the scene, as an undo step."""
    messages: list[Message] = []
    yield from on_a_copy(session_uid, task, data, messages, lambda: FITTING)
    while is_rendering() or _is_user_editing():
        yield FITTING
    fit = next(each for each in messages if each["kind"] == "fit")
    operators: Any = bpy.ops  # The stubs know only Blender's own.
    # A timer has no window, and undo needs one.
    with bpy.context.temp_override(window=next(iter(bpy.context.window_manager.windows), None)):
        if operators.ed.redo.poll():
            raise UserError("The fit was left out, so that you can still redo.")
        take = getattr(operators.rushing_place, taker)
        take("EXEC_DEFAULT", True, scene=session_uid, message=json.dumps({**fit, **data}))


def while_unchanged(
    scene: Scene, state_of: Callable[[Scene], object], steps: errands.Steps
) -> errands.Steps:
    """Give the steps up once the user has changed what they were to change."""
    session_uid, state = scene.session_uid, state_of(scene)

    def watched() -> errands.Steps:
        with closing(steps):
            while state_of(polled(errands.scene_with(session_uid))) == state:
                if not (progress := next(steps, "")):
                    return
                yield progress

    return watched()


def _is_user_editing() -> bool:
    """An undo step in the middle of a drag or a stroke would record half of it."""
    windows = bpy.context.window_manager.windows
    running = (each for window in windows for each in window.modal_operators)
    return any(each.bl_options & {"UNDO", "UNDO_GROUPED", "BLOCKING"} for each in running)
