"""Telling materials when a collection hides one of the lights that they follow."""

from typing import Any

import bpy
from bpy.app.handlers import persistent


def _follow(scene: Any) -> None:
    if ("rp_has_rig" in scene or "rp_has_lamps" in scene) and scene.library is None:
        from ...scene.lighting.lamps import follow_collections

        follow_collections(scene)


@persistent
def _after_update(scene: Any, depsgraph: Any) -> None:
    has_changed = any(map(depsgraph.id_type_updated, ("SCENE", "COLLECTION")))
    if has_changed and not bpy.app.is_job_running("RENDER"):
        _follow(scene)


@persistent
def _before_use(*_: Any) -> None:
    for scene in bpy.data.scenes:
        _follow(scene)


_HANDLERS: tuple[tuple[Any, Any], ...] = (
    (bpy.app.handlers.depsgraph_update_post, _after_update),
    (bpy.app.handlers.render_init, _before_use),
    (bpy.app.handlers.save_pre, _before_use),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
