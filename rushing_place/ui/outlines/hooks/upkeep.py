"""Keeping scenes in step with their mesh outlines, and smooth normals with their meshes."""

from collections.abc import Iterable

import bpy
from bpy.types import Mesh, Scene

from ....blender.names import RP_ADAPTIVE_OUTLINES, STORES
from ...common.upkeep import AFTER_LOADING, AFTER_UNDO, BEFORE_USE, Upkeep, any_has, file_has_group


def _follow_outlines(scenes: Iterable[Scene]) -> None:
    from ..following import follow_outlines

    follow_outlines(scenes)


def _take_back_additions() -> None:
    from ..following import take_back_additions

    take_back_additions()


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
