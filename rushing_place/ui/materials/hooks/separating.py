"""Keeping the style and the paint on pieces that are separated from an object."""

import bpy

from ....blender.names import RP_BEFORE, RP_PAINTABLE
from ...common.handlers import Handlers, any_has

_handlers = Handlers()
_known: set[int] = set()
"""Objects, by `session_uid`. Blender announces no Separate, so one is known by what it adds."""
_pieces: set[int] = set()


@_handlers.on("load_post")
def _start_afresh(*_: object) -> None:
    _known.clear()
    _known.update(obj.session_uid for obj in bpy.data.objects)


@_handlers.on("undo_post", "redo_post")
def _after_undo(*_: object) -> None:
    """Separate's undo step is saved before its pieces get their materials."""
    _known.difference_update(_pieces)


@_handlers.on("depsgraph_update_post")
def _after_update(_scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if len(bpy.data.objects) == len(_known) or bpy.app.is_job_running("RENDER"):
        return
    added = {obj for obj in bpy.data.objects if obj.session_uid not in _known}
    _start_afresh()
    layer = depsgraph.view_layer
    if added and layer and any_has(bpy.data.materials, RP_BEFORE, RP_PAINTABLE):
        from ....scene.materials.separating import restyle_pieces

        _pieces.update(obj.session_uid for obj in restyle_pieces(layer, added))


register, unregister = _handlers.register, _handlers.unregister
