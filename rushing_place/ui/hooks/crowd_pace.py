"""Keeping each crowd's table of distances in step with the keys on its pace."""

from typing import Any

import bpy
from bpy.app.handlers import persistent


def _follow(scenes: Any) -> None:
    # Most files have no crowd, and should not load its code.
    if any(group.get("rp_key") == "nodes.crowd" for group in bpy.data.node_groups):
        from ...scene.people.crowd import follow_keys

        for scene in scenes:
            follow_keys(scene)


@persistent
def _after_update(scene: Any, depsgraph: Any) -> None:
    is_relevant = any(map(depsgraph.id_type_updated, ("ACTION", "OBJECT", "SCENE")))
    if is_relevant and not bpy.app.is_job_running("RENDER"):
        _follow([scene])


@persistent
def _before_use(*_: Any) -> None:
    """A script can key a pace and then render or save, with no update between."""
    _follow(bpy.data.scenes)


_HANDLERS: tuple[tuple[Any, Any], ...] = (
    (bpy.app.handlers.depsgraph_update_post, _after_update),
    (bpy.app.handlers.load_post, _before_use),
    (bpy.app.handlers.render_init, _before_use),
    (bpy.app.handlers.save_pre, _before_use),
)


def register() -> None:
    for handlers, handler in _HANDLERS:
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _HANDLERS:
        handlers.remove(handler)
