"""Keeping each water's shore in step with the objects of its scene."""

import bpy
from bpy.types import Depsgraph, Scene

from ...common.handlers import Handlers, file_has_group

_handlers = Handlers()


@_handlers.on("undo_post", "redo_post", "render_init", "save_pre")
def _keep_up(*_: object) -> None:
    if file_has_group("water_shore"):
        from ....scene.elements.water_shore import drop_collections, follow_scene

        drop_collections()
        for scene in bpy.data.scenes:
            follow_scene(scene)


@_handlers.on("undo_pre", "redo_pre")
def _before_undo(*_: object) -> None:
    """Undo keeps what no step changed, so a list filled between steps would hold freed objects."""
    if file_has_group("water_shore"):
        from ....scene.elements.water_shore import drop_collections

        drop_collections(even_in_use=True)


@_handlers.on("depsgraph_update_post")
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    is_changed = any(map(depsgraph.id_type_updated, ("COLLECTION", "OBJECT", "ACTION")))
    if is_changed and file_has_group("water_shore"):
        _handlers.later(_keep_up)


register, unregister = _handlers.register, _handlers.unregister
