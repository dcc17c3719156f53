"""Keeping each water's shore in step with the objects of its scene."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

_SETTLE = 0.2  # seconds from an edit to looking at the scene


def _has_water() -> bool:
    return any("nodes.water_shore" in list(group.values()) for group in bpy.data.node_groups)


@persistent
def _keep_up(*_: Any) -> None:
    if _has_water():
        from ...scene.elements.water_shore import drop_collections, follow_scene

        drop_collections()
        for scene in bpy.data.scenes:
            follow_scene(scene)


@persistent
def _before_undo(*_: Any) -> None:
    """Undo keeps what no step changed, so a list filled between steps would hold freed objects."""
    if _has_water():
        from ...scene.elements.water_shore import drop_collections

        drop_collections(even_in_use=True)


def _when_settled() -> float | None:
    if bpy.app.is_job_running("RENDER"):
        return _SETTLE
    _keep_up()
    return None


@persistent
def _after_update(_scene: Any, depsgraph: Any) -> None:
    is_changed = depsgraph.id_type_updated("COLLECTION") or depsgraph.id_type_updated("OBJECT")
    if is_changed and not bpy.app.timers.is_registered(_when_settled):
        bpy.app.timers.register(_when_settled, first_interval=_SETTLE)


_HANDLERS: tuple[tuple[Any, Any], ...] = (
    (bpy.app.handlers.depsgraph_update_post, _after_update),
    (bpy.app.handlers.undo_pre, _before_undo),
    (bpy.app.handlers.redo_pre, _before_undo),
    (bpy.app.handlers.undo_post, _keep_up),
    (bpy.app.handlers.redo_post, _keep_up),
    (bpy.app.handlers.render_init, _keep_up),
    (bpy.app.handlers.save_pre, _keep_up),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
    if bpy.app.timers.is_registered(_when_settled):
        bpy.app.timers.unregister(_when_settled)
