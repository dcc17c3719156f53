"""Handlers and timers that are added when the extension is enabled, and removed with it."""

from collections.abc import Callable
from typing import TypeVar

import bpy
from bpy.app.handlers import persistent

Handler = TypeVar("Handler", bound=Callable[..., None])


class Handlers:
    """One of these at the top level of a `hooks` module is found and registered."""

    def __init__(self) -> None:
        self._handlers: list[tuple[str, Callable[..., None]]] = []
        self._timers: dict[Callable[[], None], Callable[[], float | None]] = {}

    def on(self, *events: str) -> Callable[[Handler], Handler]:
        """Decorates a function to be called from these lists of `bpy.app.handlers`."""

        def note(handler: Handler) -> Handler:
            self._handlers += [(event, persistent(handler)) for event in events]
            return handler

        return note

    def later(self, work: Callable[[], None], seconds: float = 0.2) -> None:
        """Call `work` from a timer, once no render is running. Repeated requests count as one."""

        def when_idle() -> float | None:
            if is_rendering():
                return max(seconds, 0.2)
            work()
            return None

        if not bpy.app.timers.is_registered(timer := self._timers.setdefault(work, when_idle)):
            bpy.app.timers.register(timer, first_interval=seconds)

    def register(self) -> None:
        for event, handler in self._handlers:
            getattr(bpy.app.handlers, event).append(handler)

    def unregister(self) -> None:
        for event, handler in self._handlers:
            getattr(bpy.app.handlers, event).remove(handler)
        for timer in filter(bpy.app.timers.is_registered, self._timers.values()):
            bpy.app.timers.unregister(timer)


def is_rendering() -> bool:
    """Whether a render that was started from the window is reading the file in its own thread."""
    return bpy.app.is_job_running("RENDER")
