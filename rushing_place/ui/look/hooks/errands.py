"""Work on a scene that goes on between the window's events, and what there is to say of it."""

import sys
from collections.abc import Generator
from dataclasses import dataclass

import bpy
from bpy.types import Scene

from ....errors import UserError, cause_of
from ...common.handlers import Handlers
from ...common.panel import redraw_sidebars

FIT, PALETTE, TRIAL = "fit", "palette", "trial"
_PAUSE = 0.1  # seconds between steps

Steps = Generator[str, None, None]
"""Each step is quick, and says how far the work is. Undo may free any data between two of them."""


@dataclass
class _Errand:
    steps: Steps
    progress: str = "Starting..."


HANDLERS = Handlers()
_errands: dict[tuple[str, int], _Errand] = {}
_notes: dict[int, str] = {}
"""Both go by the scene's `session_uid`."""


def scene_with(session_uid: int) -> Scene | None:
    return next((each for each in bpy.data.scenes if each.session_uid == session_uid), None)


def start(kind: str, scene: Scene, steps: Steps) -> None:
    """In place of any of this kind that the scene has."""
    stop(kind, scene)
    _errands[kind, scene.session_uid] = _Errand(steps)
    if not bpy.app.timers.is_registered(take_steps):
        bpy.app.timers.register(take_steps, first_interval=_PAUSE)


def stop(kind: str, scene: Scene) -> None:
    _notes.pop(scene.session_uid, None)
    if errand := _errands.pop((kind, scene.session_uid), None):
        errand.steps.close()
    redraw_sidebars()


def stop_fits(scene: Scene) -> None:
    stop(FIT, scene)
    stop(PALETTE, scene)


def fit_progress(scene: Scene) -> str:
    """Empty unless some fit is still to change the look."""
    return progress(FIT, scene) or progress(PALETTE, scene)


def progress(kind: str, scene: Scene) -> str:
    """Empty if no such work is going on."""
    errand = _errands.get((kind, scene.session_uid))
    return errand.progress if errand else ""


def leave_note(scene: Scene, text: str) -> None:
    """It is shown in the Look panel until other work, or undo. A pop-up would take the keyboard."""
    _notes[scene.session_uid] = text


def note_on(scene: Scene) -> str:
    return _notes.get(scene.session_uid, "")


def take_steps() -> float | None:
    for key, errand in list(_errands.items()):
        before, errand.progress = errand.progress, ""
        try:
            errand.progress = next(errand.steps, "") if scene_with(key[1]) else ""
        except UserError as error:
            _notes[key[1]] = str(error)
        except Exception as error:  # The others go on, and nothing may wait for this one for ever.
            sys.excepthook(*sys.exc_info())
            _notes[key[1]] = cause_of(error)
        if not errand.progress:
            _errands.pop(key).steps.close()
        if errand.progress != before:
            redraw_sidebars()
    return _PAUSE if _errands else None


@HANDLERS.on("undo_post", "redo_post")
def _forget_notes(*_: object) -> None:
    _notes.clear()


@HANDLERS.on("load_pre", "exit_pre")
def _stop_all(*_: object) -> None:
    while _errands:
        _errands.popitem()[1].steps.close()
    _notes.clear()


def register() -> None:
    """There is nothing to add, but there may be work to stop when the extension goes."""


def unregister() -> None:
    _stop_all()
    if bpy.app.timers.is_registered(take_steps):
        bpy.app.timers.unregister(take_steps)
