"""Where each vertex of a drawn mesh was before it was deformed.

A render reads that from generated coordinates, which Blender does not make for Solid shading.
"""

from contextlib import ExitStack
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Depsgraph, Mesh, Object
from numpy.typing import NDArray

from ...blender.arrays import read_array
from ...blender.names import RP_REST, RP_SKIP
from ...blender.originals import changed

Points = NDArray[np.float32]

# These make faces and keep no state, so running them once more is harmless.
_BUILDING = {
    *("ARRAY", "BEVEL", "BOOLEAN", "BUILD", "DECIMATE", "EDGE_SPLIT", "MASK", "MIRROR", "REMESH"),
    *("SCREW", "SKIN", "SOLIDIFY", "SUBSURF", "TRIANGULATE", "WELD", "WIREFRAME"),
}


class Undeformed(NamedTuple):
    points: Points
    made_from: int
    """A hash of the faces and of the user's own points. While it holds, so do these."""


def positions_of(mesh: Mesh) -> Points:
    return read_array(mesh.attributes["position"].data, "vector", 3)


def vertices_of_corners(mesh: Mesh) -> NDArray[np.int32]:
    return read_array(mesh.attributes[".corner_vert"].data, "value", 1, np.int32).ravel()


def undeformed(
    obj: Object, mesh: Mesh, depsgraph: Depsgraph, earlier: Undeformed | None
) -> Undeformed | None:
    """For an evaluated object and its own mesh. None if the mesh is as it was made."""
    source = cast(Mesh, obj.original.data)
    kinds = {each.type for each in obj.modifiers if each.show_viewport}
    if not (source.shape_keys or kinds - _BUILDING) or not source.polygons:
        return None
    corners, own = vertices_of_corners(mesh), positions_of(source)
    made_from = hash((corners.tobytes(), own.tobytes(), len(mesh.vertices)))
    if earlier and earlier.made_from == made_from:
        return earlier
    if len(own) == len(mesh.vertices) and np.array_equal(corners, vertices_of_corners(source)):
        return Undeformed(own, made_from)
    if not (source.shape_keys or kinds - _BUILDING - {"NODES"}):
        return None
    built = _only_built(obj, depsgraph) if kinds & _BUILDING and obj.mode == "OBJECT" else ()
    # Failing that, the shape in which it is first seen holds marks just as well.
    points = np.asarray(built) if len(built) == len(mesh.vertices) else positions_of(mesh)
    return Undeformed(points, made_from)


def rest_of_corners(mesh: Mesh, points: Points) -> Points:
    """These points of the vertices, unless the mesh has attributes that are trusted more."""
    corners = vertices_of_corners(mesh)
    rest = points[corners]
    for name in ("rest_position", RP_REST):
        found = mesh.attributes.get(name)
        if found and found.data_type == "FLOAT_VECTOR" and found.domain in ("POINT", "CORNER"):
            given = read_array(found.data, "vector", 3)
            given = given[corners] if found.domain == "POINT" else given
            rest = np.where(given.any(axis=1, keepdims=True), given, rest)
    return np.where(_is_skipped(mesh, corners), 0, rest)


def _is_skipped(mesh: Mesh, corners: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Cards and hulls have no rest position. Each of many small cards would break marks up."""
    found = mesh.attributes.get(RP_SKIP)
    if found is None or found.data_type != "FLOAT" or found.domain not in ("POINT", "FACE"):
        return np.zeros((1, 1), bool)
    values = read_array(found.data, "value", 1) > 0.5
    if found.domain == "POINT":
        return values[corners]
    return values.repeat(read_array(mesh.polygons, "loop_total", 1, np.int32).ravel(), axis=0)


def _only_built(obj: Object, depsgraph: Depsgraph) -> Points:
    """The object is an evaluated copy, so switching its modifiers leaves the file alone."""
    with ExitStack() as stack:
        for each in obj.modifiers:
            if each.type not in _BUILDING:
                stack.enter_context(changed(each, show_viewport=False))
        stack.callback(obj.to_mesh_clear)
        mesh = obj.to_mesh(preserve_all_data_layers=True, depsgraph=depsgraph)
        return positions_of(mesh) if mesh.vertices else np.empty((0, 3), np.float32)
