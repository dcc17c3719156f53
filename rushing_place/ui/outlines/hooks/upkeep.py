"""Keeping each scene and its compositor in step with its mesh outlines."""

import bpy
from bpy.types import Depsgraph, Scene

from ....blender.names import RP_ADAPTIVE_OUTLINES
from ...common.handlers import Handlers, any_has, file_has_group

_handlers = Handlers()
_made_between_steps: set[int] = set()
"""The `session_uid` of each scene whose adaptive node was made here, and not by an operator."""
_inherited_between_steps: set[int] = set()
"""The same for each empty that was given an inherited outline here."""


@_handlers.on("load_post", "blend_import_post")
def _after_loading(*_: object) -> None:
    if any_has(bpy.data.node_groups, RP_ADAPTIVE_OUTLINES):
        from ....scene.outlines.adaptive import stamp_older_groups

        stamp_older_groups()


@_handlers.on("depsgraph_update_post")
def _after_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    if depsgraph.id_type_updated("OBJECT") and file_has_group("mesh_outline"):
        _handlers.later(_keep_up)


@_handlers.on("undo_post", "redo_post", "render_init", "save_pre")
def _keep_up(*_: object) -> None:
    """Outlines also come and go by the modifier stack, by appending and by deleting objects."""
    if file_has_group("mesh_outline"):
        from ....scene.outlines.adaptive import adaptive_nodes
        from ....scene.outlines.hull import keep_in_step

        before = _heirs()
        for scene in bpy.data.scenes:
            had_node = bool(adaptive_nodes(scene))
            keep_in_step(scene)
            if adaptive_nodes(scene) and not had_node:
                _made_between_steps.add(scene.session_uid)
        _inherited_between_steps.update(_heirs() - before)


def _heirs() -> set[int]:
    from ....scene.outlines.copies import inherited_outlines

    empties = (obj for obj in bpy.data.objects if obj.type == "EMPTY")
    return {obj.session_uid for obj in empties if inherited_outlines(obj)}


@_handlers.on("undo_pre", "redo_pre")
def _before_undo(*_: object) -> None:
    """Undo keeps what no step changed, so a node made between steps would hold a freed group."""
    for scene in bpy.data.scenes:
        if scene.session_uid in _made_between_steps:
            from ....scene.outlines.adaptive import adaptive_nodes, is_as_made, keep_adaptive_node

            # Changing one of its values made a step, which has the node.
            if all(map(is_as_made, adaptive_nodes(scene))):
                keep_adaptive_node(scene, False)
    _made_between_steps.clear()
    if _inherited_between_steps:
        from ....scene.outlines.copies import drop_inherited

        for obj in bpy.data.objects:
            if obj.session_uid in _inherited_between_steps:
                drop_inherited(obj)
        _inherited_between_steps.clear()


register, unregister = _handlers.register, _handlers.unregister
