"""Baking the smooth normals of meshes that have just been imported."""

from contextlib import suppress

import bpy
from bpy.types import Mesh, Scene

from ...blender.names import STORES
from ...errors import UserError
from ...scene.outlines.baking import bake_mesh, check_mesh, is_own


def is_primitive(meshes: list[Mesh]) -> bool:
    context = bpy.context
    last = context.window_manager.operators[-1:]
    was_added = any(each.bl_idname.startswith("MESH_OT_primitive") for each in last)
    return was_added and meshes == [getattr(context.view_layer.objects.active, "data", None)]


def bake(scene: Scene, meshes: list[Mesh]) -> None:
    store = scene.rp_normal_store
    for mesh in meshes:
        # Copies that are made for an export come baked.
        if is_own(mesh) and not any(name in mesh.attributes for name in STORES.values()):
            with suppress(UserError):  # the panel then shows it as not baked
                check_mesh(mesh, store)
                bake_mesh(mesh, store)
