"""Keeping stylised materials, and their records, right as objects are copied, joined and split."""

import bpy
from bpy.types import Depsgraph

from ...blender.names import RP_BEFORE, RP_PAINTABLE
from ..common.handlers import Handlers
from ..common.upkeep import (
    AFTER_LOADING,
    AFTER_UNDO,
    ANY_TYPE,
    BEFORE_USE,
    Upkeep,
    any_has,
    file_has_group,
)

_handlers = Handlers()
_known: set[int] = set()
"""Objects, by `session_uid`. Separate has no handler, so it is detected by the objects it adds."""
_pieces: set[int] = set()
"""The separated objects that were given their materials here."""


def _complete_records(_scenes: object) -> None:
    from ...scene.surfaces.records import complete_records

    complete_records()


RECORDS = Upkeep(
    _complete_records,
    is_needed=lambda: any_has(bpy.data.materials, RP_BEFORE),
    id_types=("OBJECT",),
    # Older files lack some records, which must be made before anything is joined.
    events=(*BEFORE_USE, *AFTER_UNDO, *AFTER_LOADING),
)


@_handlers.on("load_post")
def _note_objects(*_: object) -> None:
    _known.clear()
    _known.update(obj.session_uid for obj in bpy.data.objects)


@_handlers.on(*AFTER_UNDO)
def _forget_pieces(*_: object) -> None:
    """Separate's undo step is saved before its pieces are restyled, so they count as new again."""
    _known.difference_update(_pieces)


def _restyle_pieces(_scenes: object) -> None:
    added = {obj for obj in bpy.data.objects if obj.session_uid not in _known}
    _note_objects()
    layer = bpy.context.view_layer
    if added and layer and any_has(bpy.data.materials, RP_BEFORE, RP_PAINTABLE):
        from ...scene.materials.separating import restyle_pieces

        _pieces.update(obj.session_uid for obj in restyle_pieces(layer, added))


SEPARATED_PIECES = Upkeep(
    _restyle_pieces,
    is_needed=lambda: len(bpy.data.objects) != len(_known),
    id_types=ANY_TYPE,
    is_deferred=False,
    events=(),
)


_marked_between_steps: list[bool] = []


def _keep_marks(_scenes: object) -> None:
    from ...scene.sight.marking import keep_marks

    if keep_marks():
        _marked_between_steps[:] = [True]


def _drop_marks() -> None:
    from ...scene.sight.marking import drop_marks

    if _marked_between_steps:
        _marked_between_steps.clear()
        drop_marks()


def _is_more_than_motion(depsgraph: Depsgraph) -> bool:
    return not any(each.is_updated_transform for each in depsgraph.updates) or bool(
        depsgraph.id_type_updated("COLLECTION")
    )


MARKS = Upkeep(
    _keep_marks,
    is_needed=lambda: file_has_group("shadow_openings", "mesh_outline", "surface_marks"),
    id_types=("OBJECT", "MATERIAL", "COLLECTION"),
    is_asked=_is_more_than_motion,
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_drop_marks,
    order=-1,
)
