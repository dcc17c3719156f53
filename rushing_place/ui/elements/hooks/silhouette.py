"""Letting go of a deleted character, which a silhouette's collection would go on drawing."""

import bpy

from ...common.upkeep import AFTER_UNDO, BEFORE_USE, Upkeep, file_has_group

_dropped: set[tuple[int, int]] = set()
"""Each collection, and an object that left it since the last undo, by `session_uid`."""


def _drop_deleted(_scenes: object) -> None:
    from ....scene.elements.look_through import drop_deleted

    _dropped.update((members.session_uid, obj.session_uid) for members, obj in drop_deleted())


def _put_back() -> None:
    blocks = {each.session_uid: each for each in (*bpy.data.collections, *bpy.data.objects)}
    while _dropped:
        members, obj = map(blocks.get, _dropped.pop())
        if members and obj and obj not in members.objects.values():
            members.objects.link(obj)


SILHOUETTES = Upkeep(
    _drop_deleted,
    is_needed=lambda: file_has_group("silhouette"),
    id_types=("COLLECTION", "SCENE"),
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_put_back,
)
