"""Keeping scenes in step with their mesh outlines, and smooth normals with their meshes."""

from collections.abc import Iterable

import bpy
from bpy.types import Mesh, Scene

from ....blender.names import RP_ADAPTIVE_OUTLINES, STORES
from ...common.upkeep import AFTER_LOADING, AFTER_UNDO, BEFORE_USE, Upkeep, any_has, file_has_group

_scenes_given_nodes: set[int] = set()
"""The scenes whose adaptive node was made here and is in no undo step, by `session_uid`."""
_empties_given_outlines: set[int] = set()
"""Likewise, the empties that inherited an outline from the collection that they instance."""


def _follow_outlines(scenes: Iterable[Scene]) -> None:
    """Outlines also come and go by the modifier stack, by appending and by deleting objects."""
    from ....scene.outlines.adaptive import adaptive_nodes
    from ....scene.outlines.hull import keep_in_step

    before = _outlined_empties()
    for scene in scenes:
        had_node = bool(adaptive_nodes(scene))
        keep_in_step(scene)
        if adaptive_nodes(scene) and not had_node:
            _scenes_given_nodes.add(scene.session_uid)
    _empties_given_outlines.update(_outlined_empties() - before)


def _outlined_empties() -> set[int]:
    from ....scene.outlines.copies import inherited_outlines

    empties = (obj for obj in bpy.data.objects if obj.type == "EMPTY")
    return {obj.session_uid for obj in empties if inherited_outlines(obj)}


def _take_back_additions() -> None:
    from ....scene.outlines.adaptive import adaptive_nodes, is_as_made, keep_adaptive_node
    from ....scene.outlines.copies import drop_inherited

    for scene in bpy.data.scenes:
        # If the user has changed one of the node's values, that undo step includes the node.
        if scene.session_uid in _scenes_given_nodes and all(map(is_as_made, adaptive_nodes(scene))):
            keep_adaptive_node(scene, False)
    for obj in bpy.data.objects:
        if obj.session_uid in _empties_given_outlines:
            drop_inherited(obj)
    _scenes_given_nodes.clear()
    _empties_given_outlines.clear()


OUTLINES = Upkeep(
    _follow_outlines,
    is_needed=lambda: file_has_group("mesh_outline"),
    id_types=("OBJECT",),
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_take_back_additions,
)


def _stamp_older_groups(_scenes: object) -> None:
    from ....scene.outlines.adaptive import stamp_older_groups

    stamp_older_groups()


OLDER_GROUPS = Upkeep(
    _stamp_older_groups,
    is_needed=lambda: any_has(bpy.data.node_groups, RP_ADAPTIVE_OUTLINES),
    events=AFTER_LOADING,
)


def _baked_meshes() -> list[Mesh]:
    names = set(STORES.values())
    return [mesh for mesh in bpy.data.meshes if names.intersection(mesh.attributes.keys())]


def _bake_joined(_scenes: object) -> None:
    from ....scene.outlines.baking import bake_joined

    bake_joined(_baked_meshes())


def _note_older_normals(_scenes: object) -> None:
    """Older files do not record a mesh's size when it was baked, by which a join is detected."""
    from ....scene.outlines.baking import note_older_normals

    note_older_normals(_baked_meshes())


SMOOTH_NORMALS = Upkeep(_bake_joined, is_needed=_baked_meshes, id_types=("MESH",))
OLDER_NORMALS = Upkeep(_note_older_normals, is_needed=_baked_meshes, events=AFTER_LOADING)
