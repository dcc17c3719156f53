"""Keeping stylised materials right as objects are copied, joined, split and exported."""

import bpy
from bpy.types import Depsgraph, Material, Object

from ...blender.names import (
    RP_BEFORE,
    RP_CANVAS_SWAPS,
    RP_KEY,
    RP_PAINTABLE,
    RP_STYLE_SWAPS,
    RP_VIEWPORT_COLOUR,
)
from ..common.handlers import is_rendering
from ..common.new_objects import NewObjects
from ..common.upkeep import (
    AFTER_LOADING,
    AFTER_UNDO,
    ANY_TYPE,
    BEFORE_USE,
    Additions,
    Upkeep,
    any_has,
    file_has_group,
)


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


def _restyle_pieces(added: set[Object]) -> bool:
    layer = bpy.context.view_layer
    if not layer or not any_has(bpy.data.materials, RP_BEFORE, RP_PAINTABLE):
        return False
    from ...scene.materials.separating import restyle_pieces

    return bool(restyle_pieces(layer, added))


_pieces = NewObjects(_restyle_pieces)
SEPARATED_PIECES = Upkeep(
    lambda _: _pieces.follow(),
    is_needed=_pieces.is_due,
    id_types=ANY_TYPE,
    is_deferred=False,
    events=(),
)


def _keep_marks() -> bool:
    from ...scene.sight.marking import keep_marks

    return keep_marks()


def _drop_marks() -> None:
    from ...scene.sight.marking import drop_marks

    drop_marks()


def _is_more_than_motion(depsgraph: Depsgraph) -> bool:
    return not any(each.is_updated_transform for each in depsgraph.updates) or bool(
        depsgraph.id_type_updated("COLLECTION")
    )


_marks = Additions(_keep_marks, _drop_marks)
MARKS = Upkeep(
    _marks.keep,
    is_needed=lambda: file_has_group("shadow_openings", "mesh_outline", "surface_marks"),
    id_types=("OBJECT", "MATERIAL", "COLLECTION"),
    is_asked=_is_more_than_motion,
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_marks.take_back,
    order=-1,
)


def _keep_hidden_out() -> bool:
    from ...scene.surfaces.shown_objects import keep_hidden_out

    return keep_hidden_out()


def _let_hidden_in() -> None:
    from ...scene.surfaces.shown_objects import let_hidden_in

    let_hidden_in()


_lists = Additions(_keep_hidden_out, _let_hidden_in)
SHOWN_OBJECTS = Upkeep(
    _lists.keep,
    is_needed=lambda: (
        file_has_group("mesh_outline", "shown_objects")
        or any_has(bpy.data.node_groups, RP_STYLE_SWAPS, RP_CANVAS_SWAPS)
    ),
    id_types=("OBJECT", "COLLECTION"),
    is_asked=_is_more_than_motion,
    events=(*BEFORE_USE, *AFTER_UNDO, *AFTER_LOADING),
    before_undo=_lists.take_back,
    order=-2,
)


_edited: list[Material] = []


def _note_edits(depsgraph: Depsgraph) -> bool:
    blocks = (each.id.original for each in depsgraph.updates if isinstance(each.id, Material))
    _edited[:] = [each for each in blocks if RP_VIEWPORT_COLOUR in each and each.is_editable]
    return bool(_edited) and not is_rendering()


def _follow_colours(_scenes: object) -> None:
    from ...scene.materials.export_colours import follow_colour

    while _edited:
        follow_colour(_edited.pop())


# At once, since a script may export straight after an edit.
EXPORT_COLOURS = Upkeep(
    _follow_colours, id_types=("MATERIAL",), is_asked=_note_edits, is_deferred=False, events=()
)


_exporting: list[bool] = []


def before_gltf_export() -> None:
    """Groups from release 0.1.0 have no plain shader inside, until Update replaces them."""
    if any_has(bpy.data.node_groups, RP_KEY):
        from ...scene.materials.plain_shading import shade_plainly

        _exporting[:] = [True]
        AFTER_EXPORT.schedule()
        shade_plainly(each for each in bpy.data.materials if each.users)


def after_gltf_export() -> None:
    if _exporting:
        from ...scene.materials.plain_shading import shade_as_before

        shade_as_before()
        _exporting.clear()


# An export that fails calls no hook. The timer then does this or, in a script, the next use.
AFTER_EXPORT = Upkeep(lambda _: after_gltf_export(), order=-2)
