"""Finishing what is appended or linked from another shot."""

from typing import Any

import bpy

from ....blender.names import RP_AUTOMATIC_SHORE, RP_PAINTABLE, RP_PRESET
from ...common.handlers import Handlers, any_has, file_has_group

_handlers = Handlers()
_unwanted: set[int] = set()
"""By `session_uid`. They go once Blender, which still holds them, has finished appending."""


@_handlers.on("blend_import_post")
def _after_import(imported: bpy.types.BlendImportContext, *_: object) -> None:
    items: list[Any] = [each for each in imported.import_items if each.id]
    if any_has((each.id for each in items), RP_PRESET, RP_AUTOMATIC_SHORE):
        from ....scene.assets.appending import supply_lamps
        from ....scene.elements.appending import brought_by_shores

        if scene := bpy.context.scene:
            supply_lamps(scene, [each.id for each in items])
        new = [each for each in items if each.id.is_editable and not each.reusable_local_id]
        chosen = [each.id for each in items if "INDIRECT_USAGE" not in each.import_info]
        extra = brought_by_shores(chosen, [each.id for each in new])
        _unwanted.update(each.session_uid for each in extra)
    _handlers.later(_finish_as_a_step, 0)


def _finish_as_a_step() -> None:
    count = len(bpy.data.objects)
    _finish()
    if len(bpy.data.objects) < count:
        bpy.ops.ed.undo_push(message="Finish Appending Water")


@_handlers.on("render_init", "save_pre")
def _finish(*_: object) -> None:
    if _unwanted:
        _remove_unwanted()
    has_cards = any(map(file_has_group, ("light_shaft", "soft_particles", "silhouette")))
    if has_cards or any_has(bpy.data.materials, RP_PAINTABLE):
        from ....scene.assets.appending import supply_bounces

        for scene in bpy.data.scenes:
            supply_bounces(scene)


def _remove_unwanted() -> None:
    from ....scene.elements.water_shore import follow_scene

    blocks: Any = bpy.data
    blocks.batch_remove([each for each in blocks.all_ids if each.session_uid in _unwanted])
    _unwanted.clear()
    for scene in bpy.data.scenes:
        follow_scene(scene)


register, unregister = _handlers.register, _handlers.unregister
