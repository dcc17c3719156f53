"""A mesh of separate rectangles of cloth."""

import bpy
import numpy as np
from bpy.types import Collection, Material, Object
from numpy.typing import NDArray

from ...blender.names import RP_REST
from ..people.attributes import store


def add_strips(
    collection: Collection, name: str, grids: list[NDArray[np.floating]], material: Material
) -> Object:
    """Each grid is rows of points. UVs run from 0 to 1 over each, with V along its rows."""
    faces, uvs, first = [], [], 0
    for grid in grids:
        rows, columns = grid.shape[:2]
        at = first + np.arange(rows * columns).reshape(rows, columns)
        corners = [at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]]
        faces += np.stack(corners, -1).reshape(-1, 4).tolist()
        uvs += [(u, v) for v in np.linspace(0, 1, rows) for u in np.linspace(0, 1, columns)]
        first += rows * columns
    points = np.concatenate([grid.reshape(-1, 3) for grid in grids])
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces, shade_flat=False)
    mesh.uv_layers.new().uv.foreach_set("vector", np.array(uvs)[np.ravel(faces)].ravel())
    store(mesh, RP_REST, points)
    mesh.materials.append(material)
    obj = bpy.data.objects.new(name, mesh)
    collection.objects.link(obj)
    return obj


def add_smoothing(strips: Object) -> None:
    smooth = strips.modifiers.new("Smooth", "SUBSURF")
    smooth.levels, smooth.boundary_smooth = 1, "PRESERVE_CORNERS"
