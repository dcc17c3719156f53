"""Keeping stylised materials, and their records, right as objects are copied, joined and split."""

import bpy

from ...blender.names import RP_BEFORE, RP_PAINTABLE
from ..common.handlers import Handlers
from ..common.upkeep import AFTER_LOADING, AFTER_UNDO, ANY_TYPE, BEFORE_USE, Upkeep, any_has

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
