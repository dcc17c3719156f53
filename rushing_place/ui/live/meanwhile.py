"""Handlers and settings that last as long as a playblast or a render, and no longer."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import bpy


@contextmanager
def listening(handler: Callable[..., object], *events: str) -> Iterator[None]:
    """Call it from these lists of `bpy.app.handlers`."""
    lists = [getattr(bpy.app.handlers, event) for event in events]
    for handlers in lists:
        handlers.append(handler)
    try:
        yield
    finally:
        for handlers in lists:
            if handler in handlers:  # Opening a file removes it too.
                handlers.remove(handler)


@contextmanager
def never_saved(change: Callable[[], AbstractContextManager[None]]) -> Iterator[None]:
    """Make a change, and take it back for each save, and before the file is closed."""
    with (
        ExitStack() as made,
        listening(lambda *_: made.close(), "save_pre", "load_pre", "exit_pre"),
        listening(lambda *_: made.enter_context(change()), "save_post", "save_post_fail"),
    ):
        made.enter_context(change())
        yield
