"""Keeping each crowd's table of distances in step with the keys on its pace."""

from typing import Any

import bpy
from bpy.types import Depsgraph, Scene

from ...common.handlers import Handlers, file_has_group

_handlers = Handlers()


def _follow(scenes: Any) -> None:
    if file_has_group("crowd"):
        from ....scene.people.crowd import follow_keys

        for scene in scenes:
            follow_keys(scene)


@_handlers.on("depsgraph_update_post")
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    is_relevant = any(map(depsgraph.id_type_updated, ("ACTION", "OBJECT", "SCENE")))
    if is_relevant and not bpy.app.is_job_running("RENDER"):
        _follow([scene])


@_handlers.on("load_post", "render_init", "save_pre")
def _before_use(*_: object) -> None:
    """A script can key a pace and then render or save, with no update between."""
    _follow(bpy.data.scenes)


register, unregister = _handlers.register, _handlers.unregister
