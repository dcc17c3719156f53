"""Removing the variants of groves that were deleted."""

import bpy
from bpy.types import Collection

from ...blender.names import RP_VARIANT


def drop_idle_variants() -> list[tuple[int, int]]:
    """Returns each collection that went, after the one that held it, by `session_uid`."""
    gone = []
    for nursery in [each for each in bpy.data.collections if _is_all_ours(each)]:
        parents = [each for each in _collections() if nursery in each.children.values()]
        if nursery.users > len(parents):
            continue
        gone += [(parent.session_uid, nursery.session_uid) for parent in parents]
        variants = [each for each in nursery.objects if each.users == 1]
        curves = {each.data for each in variants if each.data}
        bpy.data.batch_remove([nursery, *variants])
        bpy.data.batch_remove([each for each in curves if not each.users])
    return gone


def put_back(gone: set[tuple[int, int]]) -> None:
    """Undo brings a collection back, but not into a parent that no undo step has changed."""
    present = {each.session_uid: each for each in _collections()}
    for pair in gone:
        parent, nursery = map(present.get, pair)
        if parent and nursery and not any(nursery in e.children.values() for e in present.values()):
            parent.children.link(nursery)


def _is_all_ours(collection: Collection) -> bool:
    """One that the user has put anything into is left alone."""
    if RP_VARIANT not in collection:
        return False
    is_own = collection.is_editable and not (collection.override_library or collection.children)
    return is_own and all(RP_VARIANT in each for each in collection.objects)


def _collections() -> list[Collection]:
    return [*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)]
