"""Taking a grove's variants out of the file once the grove is deleted."""

import bpy

from ...blender.names import RP_VARIANT
from ..common.upkeep import AFTER_LOADING, AFTER_UNDO, Upkeep, any_has

_dropped: set[tuple[int, int]] = set()
"""Each parent, and the variants that left it since the last undo, by `session_uid`."""


def _has_variants() -> bool:
    return any_has(bpy.data.collections, RP_VARIANT)


def _note_groves(_scenes: object) -> None:
    from ...scene.trees.idle_variants import note_groves

    note_groves()


def _drop_idle(_scenes: object) -> None:
    from ...scene.trees.idle_variants import drop_idle_variants

    _dropped.update(drop_idle_variants())


def _put_back(_scenes: object) -> None:
    from ...scene.trees.idle_variants import put_back

    put_back(_dropped)
    _dropped.clear()


LOADED_GROVES = Upkeep(_note_groves, is_needed=_has_variants, events=AFTER_LOADING)
RETURNED_VARIANTS = Upkeep(_put_back, is_needed=lambda: _dropped, events=AFTER_UNDO, order=-1)
VARIANTS = Upkeep(
    _drop_idle,
    is_needed=_has_variants,
    id_types=("COLLECTION", "SCENE"),
    events=("save_pre", *AFTER_UNDO),
)
