"""Marks for linked objects, which can take no modifier. One unseen object has their shells."""

from collections.abc import Iterable

import bpy
from bpy.types import Collection, NodeTree, Object, Scene

from ...blender.drivers import Read, drive
from ...blender.layer_collections import root_of
from ...blender.names import RP_SHADOW_STAND_IN
from .gathering import Gathering
from .hiding import rendered_in
from .mark_groups import Groups
from .table import Table

_NAME = "RP Linked Shadows"
_BUILT_IN_ENGINES = 2
"""EEVEE and Workbench, which come first in the list of engines."""


def keep_stand_ins(scenes: Iterable[Scene], table: Table, groups: Groups) -> bool:
    """Those scenes get one if they need it, and others lose theirs. Returns if any changed."""
    shells = Gathering(table, groups)
    wanted = {each: shells.of(rendered_in(each)) for each in scenes if each.is_editable}
    is_changed = False
    for obj in [each for each in bpy.data.objects if RP_SHADOW_STAND_IN in each]:
        group = obj.modifiers[0].node_group if obj.modifiers else None
        users = obj.users_scene
        if group and users and all(wanted.get(s) == group and _is_at_home(obj, s) for s in users):
            wanted = {scene: each for scene, each in wanted.items() if scene not in users}
        elif obj.is_editable:
            _remove(obj)
            is_changed = True
    for scene, group in wanted.items():
        if group:
            _new_home(scene).objects.link(_new_stand_in(group))
            is_changed = True
    return is_changed


def _new_home(scene: Scene) -> Collection:
    """Freestyle draws any object, seen or not, unless its collection is indirect only."""
    if not scene.render.use_freestyle:
        return scene.collection
    home = bpy.data.collections.new(_NAME)
    home[RP_SHADOW_STAND_IN] = True
    scene.collection.children.link(home)
    for layer in scene.view_layers:
        root_of(layer).children[home.name].indirect_only = True
    return home


def _is_at_home(obj: Object, scene: Scene) -> bool:
    if not scene.render.use_freestyle:
        return not _own_collections(obj)
    return all(
        any(each.indirect_only and each.collection in _own_collections(obj) for each in children)
        for children in (root_of(layer).children for layer in scene.view_layers)
    )


def _own_collections(obj: Object) -> list[Collection]:
    return [each for each in obj.users_collection if RP_SHADOW_STAND_IN in each]


def _remove(obj: Object) -> None:
    """A collection stays if the user has put anything else in it."""
    homes = [each for each in _own_collections(obj) if len(each.objects) + len(each.children) == 1]
    bpy.data.batch_remove([obj, obj.data, *homes])


def _new_stand_in(group: NodeTree) -> Object:
    obj = bpy.data.objects.new(_NAME, bpy.data.meshes.new(_NAME))
    obj[RP_SHADOW_STAND_IN] = obj.hide_viewport = obj.hide_select = True
    obj.modifiers.new("Surface Marks", "NODES").node_group = group
    # Cycles leaves out an object that no kind of ray sees.
    for rays in ("camera", "diffuse", "glossy", "transmission", "shadow"):
        setattr(obj, f"visible_{rays}", False)
    obj.hide_probe_volume = obj.hide_probe_sphere = obj.hide_probe_plane = True
    obj.lineart.usage = "EXCLUDE"
    # By a driver, since a farm may change the engine with the extension absent.
    drive(
        obj, "hide_render", -1, f"engine < {_BUILT_IN_ENGINES}", engine=Read(None, "render.engine")
    )
    return obj
