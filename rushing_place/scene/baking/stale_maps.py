"""Switching off baked maps that no longer fit their object, as after Duplicate or Join.

The side of its tile is then negative, which materials read as not baked. The maps are kept,
and are used again if the change is taken back.
"""

from collections import defaultdict
from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from mathutils import Matrix

from ...blender.names import RP_LIGHT_AS_BAKED, RP_LIGHT_TILE
from .targets import instanced_too, map_area, read_uvs


def note_as_baked(obj: Object) -> None:
    obj[RP_LIGHT_AS_BAKED] = {
        "name": obj.name,
        "place": _flat(obj.matrix_basis).tolist(),
        "corners": len(obj.data.loops),
        "area": map_area(obj.data),
    }


def note_older_bakes() -> None:
    """Objects baked by release 0.1.0 have no record of their state, so take the present one."""
    for obj in bpy.data.objects:
        if _is_baked(obj) and not obj.get(RP_LIGHT_AS_BAKED):
            note_as_baked(obj)


def fit_maps() -> None:
    """Nothing is touched unless an object has ceased to fit its maps, or fits them again."""
    note_older_bakes()
    baked = list(filter(_is_baked, bpy.data.objects))
    strays = {obj for scene in bpy.data.scenes for obj in _moved_copies(scene)}
    strays.update(*map(instanced_too, bpy.data.scenes))
    for obj in baked:
        x, y, side = obj[RP_LIGHT_TILE]
        if (side < 0) != (obj in strays or _has_gained_faces(obj)):
            obj[RP_LIGHT_TILE] = [x, y, -side]
            obj.update_tag()


def _is_baked(obj: Object) -> bool:
    is_own = obj.get(RP_LIGHT_TILE) is not None and obj.is_editable and not obj.override_library
    # In Edit Mode, the mesh's own data is out of date.
    return is_own and isinstance(obj.data, Mesh) and not obj.data.is_editmode


def _moved_copies(scene: Scene) -> Iterator[Object]:
    """Separated pieces share a tile too, and keep it for as long as they stay together."""
    sharers = defaultdict(list)
    for obj in scene.objects:
        if _is_baked(obj):
            sharers[obj[RP_LIGHT_AS_BAKED]["name"], *obj[RP_LIGHT_TILE][:2]].append(obj)
    for copies in sharers.values():
        if len(copies) > 1:
            first = min(
                copies,
                key=lambda obj: (_has_moved(obj), obj.name != obj[RP_LIGHT_AS_BAKED]["name"]),
            )
            place = _flat(first.matrix_world)
            yield from (obj for obj in copies if _differ(_flat(obj.matrix_world), place))


def _has_moved(obj: Object) -> bool:
    return _differ(_flat(obj.matrix_basis), np.array(obj[RP_LIGHT_AS_BAKED]["place"]))


def _flat(matrix: Matrix) -> np.ndarray:
    return np.array(matrix).ravel()


def _differ(first: np.ndarray, second: np.ndarray) -> bool:
    return bool(np.abs(first - second).max() > 1e-4)


def _has_gained_faces(obj: Object) -> bool:
    """Joined faces overlap the others in the map, or lie at its corner. Cut faces do neither."""
    if len(obj.data.loops) <= obj[RP_LIGHT_AS_BAKED]["corners"]:
        return False
    is_unmapped = not read_uvs(obj.data).any(axis=1).all()
    return bool(is_unmapped or map_area(obj.data) > obj[RP_LIGHT_AS_BAKED]["area"] * 1.01)
