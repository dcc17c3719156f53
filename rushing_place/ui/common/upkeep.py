"""Keeping what a feature derives from the user's data up to date as that data changes.

A feature declares an `Upkeep` in its `hooks`. This module decides when the work is done:
always on Blender's main thread, and never while a render is reading the file.
"""

import sys
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

import bpy
from bpy.types import ID, Depsgraph, Scene

from ...blender.names import RP_KEY
from .handlers import Handlers, is_rendering

BEFORE_USE = ("render_init", "save_pre")
"""A script can change anything and then render or save, with no depsgraph update in between."""
AFTER_UNDO = ("undo_post", "redo_post")
AFTER_LOADING = ("load_post", "blend_import_post")
ANY_TYPE = ("ANY",)

_POLL = 0.05  # seconds between the main thread's checks for a render that is waiting
_PATIENCE = 5  # seconds that a render waits for a busy main thread


class Upkeep(NamedTuple):
    work: Callable[[Iterable[Scene]], None]
    """It gets the updated scene when it runs during a depsgraph update, and otherwise all."""
    is_needed: Callable[[], object] = lambda: True
    """Whether the file uses the feature. If not, the feature's code should stay unloaded."""
    id_types: tuple[str, ...] = ()
    """A depsgraph update of one of these types, such as "OBJECT", asks for the work."""
    is_asked: Callable[[Depsgraph], bool] = lambda _: True
    """Which of those updates do, where the types alone cannot tell."""
    is_deferred: Callable[[Depsgraph], bool] | bool = True
    """Whether such an update starts a short timer, which suits slow work, or runs it at once."""
    events: tuple[str, ...] = BEFORE_USE
    """Which of `BEFORE_USE`, `AFTER_UNDO` and `AFTER_LOADING` also run it."""
    before_undo: Callable[[], None] | None = None
    """Takes back what the work did since the last undo step.

    Undo reloads only the data-blocks that a step changed. One that was changed between steps is
    kept as it is, and may then point to a data-block that undo has freed.
    """
    order: int = 0
    """Among those that run together, lower numbers go first."""

    def run(self, scenes: Iterable[Scene] | None = None) -> None:
        if is_rendering():
            self.schedule()
        else:
            self._run_now(scenes)

    def schedule(self) -> None:
        _handlers.later(self.run)

    def _run_now(self, scenes: Iterable[Scene] | None = None) -> None:
        self._if_needed(lambda: self.work(scenes or bpy.data.scenes))

    def _if_needed(self, step: Callable[[], None]) -> None:
        try:
            if self.is_needed():
                step()
        except Exception:  # As with Blender's own handlers, one that fails does not stop the rest.
            sys.excepthook(*sys.exc_info())


class Additions:
    """An upkeep's `work` and `before_undo`, where it adds things that can all be dropped again."""

    def __init__(self, add: Callable[[], bool], drop: Callable[[], None]) -> None:
        """`add` returns whether it changed anything."""
        self._add, self._drop, self._has_added = add, drop, False

    def keep(self, _scenes: object) -> None:
        self._has_added |= self._add()

    def take_back(self) -> None:
        if self._has_added:
            self._has_added = False
            self._drop()


def any_has(blocks: Iterable[ID], *keys: str) -> bool:
    """Whether any of these data-blocks has one of these custom properties."""
    return any(key in block for block in blocks for key in keys)


def file_has_group(*keys: str) -> bool:
    """Whether the file holds one of these node groups of the library."""
    wanted = [f"nodes.{key}" for key in keys]
    return any(group.get(RP_KEY) in wanted for group in bpy.data.node_groups)


_upkeeps: list[Upkeep] = []
_handlers = Handlers()
_waiting_renders: list[threading.Event] = []


def _due_at(event: str) -> list[Upkeep]:
    return [upkeep for upkeep in _upkeeps if event in upkeep.events]


def prepare_for_use() -> None:
    """Do now what a render would begin with."""
    for upkeep in _due_at("render_init"):
        upkeep.run()


def _listen_to(event: str) -> None:
    @_handlers.on(event)
    def run_those_due(*_: object) -> None:
        for upkeep in _due_at(event):
            upkeep.run()


for _event in ("save_pre", *AFTER_UNDO, *AFTER_LOADING):
    _listen_to(_event)


@_handlers.on("depsgraph_update_post")
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    for upkeep in _upkeeps:
        types = upkeep.id_types
        has_type = types == ANY_TYPE or any(map(depsgraph.id_type_updated, types))
        if has_type and upkeep.is_asked(depsgraph):
            is_deferred = upkeep.is_deferred
            if is_deferred(depsgraph) if callable(is_deferred) else is_deferred:
                upkeep.schedule()
            else:
                upkeep.run([scene])


@_handlers.on("undo_pre", "redo_pre")
def _before_undo(*_: object) -> None:
    for upkeep in _upkeeps:
        if upkeep.before_undo:
            upkeep._if_needed(upkeep.before_undo)


@_handlers.on("render_init")
def _before_render(*_: object) -> None:
    """A render from the window calls this in its own thread, where changing data is not safe.

    It has read nothing yet, so it waits here while the main thread does the work.
    """
    if not is_rendering() or threading.current_thread() is threading.main_thread():
        prepare_for_use()
        return
    _waiting_renders.append(is_ready := threading.Event())
    if not is_ready.wait(_PATIENCE):
        try:
            _waiting_renders.remove(is_ready)
        except ValueError:  # The main thread has begun, and the work is merely long.
            is_ready.wait()


def _serve_waiting_render() -> float:
    """A standing timer, because another thread cannot safely start one."""
    try:
        is_ready = _waiting_renders.pop()
    except IndexError:
        return _POLL
    try:
        for upkeep in _due_at("render_init"):
            upkeep._run_now()
    finally:
        is_ready.set()
    return _POLL


def register(upkeeps: Iterable[Upkeep]) -> None:
    _upkeeps[:] = sorted(upkeeps, key=lambda upkeep: upkeep.order)
    _handlers.register()
    bpy.app.timers.register(_serve_waiting_render, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(_serve_waiting_render):
        bpy.app.timers.unregister(_serve_waiting_render)
    _handlers.unregister()
    _upkeeps.clear()
