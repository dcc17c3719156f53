"""Telling materials when a collection hides one of the lights that they follow."""

from typing import Any

import bpy

from ..handlers import Handlers

_handlers = Handlers()


def _follow(scene: Any) -> None:
    if ("rp_has_rig" in scene or "rp_has_lamps" in scene) and scene.library is None:
        from ...scene.lighting.lamps import follow_collections

        follow_collections(scene)


@_handlers.on("depsgraph_update_post")
def _after_update(scene: Any, depsgraph: Any) -> None:
    has_changed = any(map(depsgraph.id_type_updated, ("SCENE", "COLLECTION")))
    if has_changed and not bpy.app.is_job_running("RENDER"):
        _follow(scene)


@_handlers.on("render_init", "save_pre")
def _before_use(*_: Any) -> None:
    for scene in bpy.data.scenes:
        _follow(scene)


register, unregister = _handlers.register, _handlers.unregister
