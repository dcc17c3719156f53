"""Finding the objects that Duplicate or Separate has added, since neither has a handler."""

from collections.abc import Callable

import bpy
from bpy.types import Object

from .handlers import Handlers
from .upkeep import AFTER_UNDO


class NewObjects(Handlers):
    """Hands them to `complete`, which returns whether it changed any.

    An operator's undo step is saved before that, so undo can take the change away and leave the
    objects. They are then handed over again, and `complete` must pass over those that are whole.
    """

    def __init__(self, complete: Callable[[set[Object]], bool]) -> None:
        super().__init__()
        self._complete = complete
        self._known: set[int] = set()
        self._completed: list[set[int]] = []
        """By `session_uid`, each set as it came: a copy of a copy must follow its source."""
        self._is_undone = False
        # Handlers take attributes, which methods cannot.
        self.on("load_post")(lambda *_: self._start_afresh())
        self.on(*AFTER_UNDO)(lambda *_: self._note_undo())

    def is_due(self) -> bool:
        return self._is_undone or len(bpy.data.objects) != len(self._known)

    def follow(self) -> None:
        present = {obj.session_uid: obj for obj in bpy.data.objects}
        added = present.keys() - self._known
        again = self._completed if self._is_undone else []
        self._known, self._is_undone = set(present), False
        for together in again:
            self._complete({present[uid] for uid in together if uid in present})
        if added and self._complete({present[uid] for uid in added}):
            self._completed.append(added)
        self._note_objects()

    def _note_undo(self) -> None:
        self._is_undone = True

    def _note_objects(self) -> None:
        self._known = {obj.session_uid for obj in bpy.data.objects}

    def _start_afresh(self) -> None:
        self._note_objects()
        self._completed, self._is_undone = [], False
