"""Telling materials when a collection hides one of the lights that they follow."""

import bpy
from bpy.types import Depsgraph, Scene

from ....blender.names import RP_HAS_LAMPS, RP_HAS_RIG
from ...common.handlers import Handlers

_handlers = Handlers()


def _follow(scene: Scene) -> None:
    if (RP_HAS_RIG in scene or RP_HAS_LAMPS in scene) and scene.library is None:
        from ....scene.lighting.lamps import follow_collections

        follow_collections(scene)


@_handlers.on("depsgraph_update_post")
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    has_changed = any(map(depsgraph.id_type_updated, ("SCENE", "COLLECTION")))
    if has_changed and not bpy.app.is_job_running("RENDER"):
        _follow(scene)


@_handlers.on("render_init", "save_pre")
def _before_use(*_: object) -> None:
    for scene in bpy.data.scenes:
        _follow(scene)


register, unregister = _handlers.register, _handlers.unregister
