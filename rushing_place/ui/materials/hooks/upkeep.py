"""Keeping what materials, bakes and fires have recorded true as objects are copied and joined."""

import bpy

from ....blender.names import RP_BEFORE, RP_FIRE_POWER, RP_LIGHT_MAPS
from ...common.handlers import Handlers, any_has

_handlers = Handlers()
_redirected: set[int] = set()
"""The `session_uid` of each firelight that was pointed to a material between undo steps."""


@_handlers.on("load_post", "blend_import_post")
def _after_loading(*_: object) -> None:
    """Older shots lack some records, which must be made before anything is joined."""
    _complete_materials()
    if any_has(bpy.data.node_groups, RP_LIGHT_MAPS):
        from ....scene.baking.stale_maps import note_older_bakes

        note_older_bakes()
    if meshes := _meshes_with_normals():
        from ....scene.outlines.baking import note_older_normals

        note_older_normals(meshes)


@_handlers.on("depsgraph_update_post")
def _after_update(_scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if depsgraph.id_type_updated("OBJECT"):
        _handlers.later(_follow_objects)
    if depsgraph.id_type_updated("MESH"):
        _handlers.later(_follow_meshes)


@_handlers.on("undo_post", "redo_post", "render_init", "save_pre")
def _follow_objects(*_: object) -> None:
    _complete_materials()
    if any_has(bpy.data.node_groups, RP_LIGHT_MAPS):
        from ....scene.baking.stale_maps import fit_maps

        fit_maps()
    if any_has(bpy.data.lights, RP_FIRE_POWER):
        from ....scene.elements.fire import follow_fuel

        _redirected.update(light.session_uid for light in follow_fuel())


@_handlers.on("render_init", "save_pre")
def _follow_meshes(*_: object) -> None:
    if meshes := _meshes_with_normals():
        from ....scene.outlines.baking import bake_joined

        bake_joined(meshes)


@_handlers.on("undo_pre", "redo_pre")
def _before_undo(*_: object) -> None:
    """Undo keeps what no step changed, so such a light could point to a freed material."""
    for light in bpy.data.lights:
        if light.session_uid in _redirected:
            from ....scene.elements.fire import fuel_target

            if target := fuel_target(light):
                target.id = None
    _redirected.clear()


def _complete_materials() -> None:
    if any_has(bpy.data.materials, RP_BEFORE):
        from ....scene.surfaces.records import complete_records

        complete_records()


def _meshes_with_normals() -> list[bpy.types.Mesh]:
    from ....blender.names import STORES

    names = set(STORES.values())
    return [mesh for mesh in bpy.data.meshes if names.intersection(mesh.attributes.keys())]


register, unregister = _handlers.register, _handlers.unregister
