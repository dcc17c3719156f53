"""A module's handlers and timers, which come and go with the extension."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...blender.names import RP_KEY


class Handlers:
    def __init__(self) -> None:
        self._handlers: list[tuple[Any, Any]] = []
        self._timers: dict[Any, Any] = {}

    def on(self, *events: str) -> Callable[[Any], Any]:
        """Decorates a function to be called from these lists of `bpy.app.handlers`."""

        def note(handler: Any) -> Any:
            self._handlers += [(getattr(bpy.app.handlers, event), handler) for event in events]
            return persistent(handler)

        return note

    def later(self, work: Callable[[], None], seconds: float = 0.2) -> None:
        """Do it once, however often that is asked meanwhile, and never during a render."""

        def when_idle() -> float | None:
            if bpy.app.is_job_running("RENDER"):
                return seconds
            work()
            return None

        if not bpy.app.timers.is_registered(timer := self._timers.setdefault(work, when_idle)):
            bpy.app.timers.register(timer, first_interval=seconds)

    def register(self) -> None:
        for handlers, handler in self._handlers:
            handlers.append(handler)

    def unregister(self) -> None:
        for handlers, handler in self._handlers:
            handlers.remove(handler)
        for timer in filter(bpy.app.timers.is_registered, self._timers.values()):
            bpy.app.timers.unregister(timer)


def any_has(blocks: Any, *keys: str) -> bool:
    """Whether any of these data-blocks has one of these custom properties."""
    return any(key in block for block in blocks for key in keys)


def file_has_group(key: str) -> bool:
    """Most files do not use a feature, and should neither load its code nor wait for it."""
    return any(group.get(RP_KEY) == f"nodes.{key}" for group in bpy.data.node_groups)
