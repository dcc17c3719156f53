"""Taking a grove's variants out of the file once the grove is deleted."""

import bpy

from ...blender.names import RP_VARIANT
from ..common.upkeep import AFTER_UNDO, Upkeep, any_has

_dropped: set[tuple[int, int]] = set()
"""Each parent, and the variants that left it since the last undo, by `session_uid`."""


def _drop_idle(_scenes: object) -> None:
    from ...scene.trees.idle_variants import drop_idle_variants

    _dropped.update(drop_idle_variants())


def _put_back(_scenes: object) -> None:
    from ...scene.trees.idle_variants import put_back

    put_back(_dropped)
    _dropped.clear()


RETURNED_VARIANTS = Upkeep(_put_back, is_needed=lambda: _dropped, events=AFTER_UNDO, order=-1)
VARIANTS = Upkeep(
    _drop_idle,
    is_needed=lambda: any_has(bpy.data.collections, RP_VARIANT),
    id_types=("COLLECTION", "SCENE"),
    events=("save_pre", *AFTER_UNDO),
)
