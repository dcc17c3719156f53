"""Keeping each water's shore in step with its scene, and tidying up after water is appended."""

from collections.abc import Iterable

import bpy
from bpy.types import BlendImportContext, Scene

from ....blender.names import RP_AUTOMATIC_SHORE
from ...common.handlers import Handlers
from ...common.upkeep import AFTER_UNDO, BEFORE_USE, Upkeep, any_has, file_has_group

_handlers = Handlers()
_unwanted: set[int] = set()
"""What came along only because it was an appended water's shore, by `session_uid`."""


def _follow_objects(scenes: Iterable[Scene]) -> None:
    from ....scene.elements.water_shore import drop_collections, follow_scene

    drop_collections()
    for scene in scenes:
        follow_scene(scene)


def _drop_shores() -> None:
    from ....scene.elements.water_shore import drop_collections

    drop_collections(even_in_use=True)


SHORES = Upkeep(
    _follow_objects,
    is_needed=lambda: file_has_group("water_shore"),
    id_types=("COLLECTION", "OBJECT", "ACTION"),
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_drop_shores,
)


@_handlers.on("blend_import_post")
def _after_import(imported: BlendImportContext, *_: object) -> None:
    items = [each for each in imported.import_items if each.id]
    if any_has((each.id for each in items), RP_AUTOMATIC_SHORE):
        from ....scene.elements.appending import brought_by_shores

        new = [each.id for each in items if each.id.is_editable and not each.reusable_local_id]
        chosen = [each.id for each in items if "INDIRECT_USAGE" not in each.import_info]
        _unwanted.update(each.session_uid for each in brought_by_shores(chosen, new))
        # Blender goes on using them until it has finished appending.
        _handlers.later(_remove_as_an_undo_step, 0)


def _remove_as_an_undo_step() -> None:
    count = len(bpy.data.objects)
    APPENDED_SHORES.run()
    if len(bpy.data.objects) < count:
        bpy.ops.ed.undo_push(message="Finish Appending Water")


def _remove_unwanted(scenes: Iterable[Scene]) -> None:
    from ....scene.elements.water_shore import follow_scene

    bpy.data.batch_remove([each for each in bpy.data.all_ids if each.session_uid in _unwanted])
    _unwanted.clear()
    for scene in scenes:
        follow_scene(scene)


# First, so that no other feature adapts the scene to objects that are about to go.
APPENDED_SHORES = Upkeep(_remove_unwanted, is_needed=lambda: _unwanted, order=-1)
