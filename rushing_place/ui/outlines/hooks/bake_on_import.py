"""Baking meshes as they are imported."""

import bpy
from bpy.props import BoolProperty, EnumProperty
from bpy.types import Scene

from ....blender.names import RP_BAKE_ON_IMPORT, RP_NORMAL_STORE
from ...common.handlers import Handlers
from ...common.upkeep import AFTER_UNDO, ANY_TYPE, Upkeep

STORE_ITEMS = [
    ("ATTRIBUTE", "Attribute", "In the object's space, for Blender's own nodes"),
    ("UV", "UV Map", "In tangent space, which follows skinning in a game engine"),
    ("COLOUR", "Colour", "In tangent space, as a colour attribute"),
]
_handlers = Handlers()


class _Meshes:
    """By `session_uid`. Importers have no handler, so they are detected by the meshes they add."""

    known: set[int] | None = None
    baked: set[int] = set()


@_handlers.on("load_post")
def _start_afresh(*_: object) -> None:
    _Meshes.known, _Meshes.baked = {mesh.session_uid for mesh in bpy.data.meshes}, set()


def _bake_arrivals(scene: Scene) -> None:
    from ..arrivals import bake, is_primitive

    if (known := _Meshes.known) is None:
        return _start_afresh()
    arrived = [mesh for mesh in bpy.data.meshes if mesh.session_uid not in known and mesh.users]
    known.update(mesh.session_uid for mesh in arrived)
    if arrived and not is_primitive(arrived):
        _Meshes.baked.update(mesh.session_uid for mesh in arrived)
        bake(scene, arrived)


def _bake_again(_scenes: object) -> None:
    """An import's undo step is saved before its meshes are baked."""
    from ..arrivals import bake

    if (scene := bpy.context.scene).rp_bake_on_import:
        bake(scene, [mesh for mesh in bpy.data.meshes if mesh.session_uid in _Meshes.baked])


def _watch_meshes(_scenes: object) -> None:
    if (scene := bpy.context.scene) and scene.rp_bake_on_import:
        _bake_arrivals(scene)
    else:
        _Meshes.known = None


NEW_MESHES = Upkeep(_watch_meshes, id_types=ANY_TYPE, is_deferred=False, events=())
RESTORED_MESHES = Upkeep(_bake_again, is_needed=lambda: _Meshes.baked, events=AFTER_UNDO)


def register() -> None:
    store = EnumProperty(
        name="Store In", description="Where smooth normals are kept", items=STORE_ITEMS
    )
    switch = BoolProperty(
        name="Bake on Import",
        description="Bake smooth normals on every mesh that is imported or appended from now on",
        update=lambda scene, context: _start_afresh(),
    )
    setattr(Scene, RP_NORMAL_STORE, store)
    setattr(Scene, RP_BAKE_ON_IMPORT, switch)


def unregister() -> None:
    delattr(Scene, RP_NORMAL_STORE)
    delattr(Scene, RP_BAKE_ON_IMPORT)
    _Meshes.known = None
