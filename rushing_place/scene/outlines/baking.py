"""Storing smooth normals on meshes, whose shape and shading stay as they are."""

from collections.abc import Iterable

import numpy as np
from bpy.types import Mesh, Object

from ...blender.arrays import read_array
from ...blender.names import RP_SMOOTH_CORNERS, STORES
from ...blender.objects import with_children, with_instanced
from ...errors import UserError, unknown
from .smoothing import smooth_normals, to_octahedron
from .tangents import corner_vertices, in_tangent_space, positions, triangle_corners, write

_MOST_UV_MAPS = 8  # Blender's limit


def bake_smooth_normals(objects: Iterable[Object], store: str = "ATTRIBUTE") -> list[str]:
    """Bake the meshes of these objects and all under them, once each. `store` is one of `STORES`.

    Returns the names of linked meshes, which are skipped.
    """
    chosen = with_instanced(with_children(objects))
    meshes = list(dict.fromkeys(each.data for each in chosen if each.type == "MESH"))
    if not meshes:
        raise UserError("Select a mesh, or a parent of one.")
    own = [mesh for mesh in meshes if is_own(mesh)]
    for mesh in own:
        check_mesh(mesh, store)
    for mesh in own:
        bake_mesh(mesh, store)
    return [mesh.name for mesh in meshes if not is_own(mesh)]


def is_own(mesh: Mesh) -> bool:
    """An override's geometry also comes from its library each time the file opens."""
    return not (mesh.library or mesh.override_library)


def check_mesh(mesh: Mesh, store: str) -> None:
    if store not in STORES:
        raise unknown("store", store, STORES)
    if mesh.is_editmode:
        raise UserError(f"{mesh.name!r} is being edited. Leave Edit Mode first.")
    if store == "UV" and len({*mesh.uv_layers.keys(), STORES[store]}) > _MOST_UV_MAPS:
        raise UserError(f"{mesh.name!r} has no room for another UV map. Store in a colour.")


def bake_mesh(mesh: Mesh, store: str) -> None:
    if not mesh.polygons:
        return
    vertices = corner_vertices(mesh)
    normals = smooth_normals(positions(mesh), vertices[triangle_corners(mesh)])
    # The two sides of a card cancel out, and each then keeps its own normal.
    if (is_lost := ~normals.any(axis=1)).any():
        own = read_array(mesh.vertex_normals, "vector", 3)
        own[vertices] = read_array(mesh.corner_normals, "vector", 3)
        normals[is_lost] = own[is_lost]
    if store == "ATTRIBUTE":
        write(mesh, STORES[store], "FLOAT_VECTOR", "POINT", normals)
    elif store == "UV":
        folded = to_octahedron(in_tangent_space(mesh, normals[vertices]))
        write(mesh, STORES[store], "FLOAT2", "CORNER", folded)
    else:
        colours = np.ones((len(vertices), 4))
        colours[:, :3] = in_tangent_space(mesh, normals[vertices]) / 2 + 0.5
        write(mesh, STORES[store], "FLOAT_COLOR", "CORNER", colours)
    mesh[RP_SMOOTH_CORNERS] = len(mesh.loops)
    mesh.update_tag()


def note_older_normals(meshes: Iterable[Mesh]) -> None:
    """Release 0.1.0 did not count the corners of what it baked."""
    for mesh in meshes:
        if is_own(mesh) and mesh.get(RP_SMOOTH_CORNERS) is None:
            mesh[RP_SMOOTH_CORNERS] = len(mesh.loops)


def bake_joined(meshes: Iterable[Mesh]) -> None:
    """Bake those that have gained faces. Join neither fills in stored normals nor turns them."""
    for mesh in meshes:
        if is_own(mesh) and not mesh.is_editmode and mesh.get(RP_SMOOTH_CORNERS) != len(mesh.loops):
            # With no count, its normals came from Join (bake again) or from an import (keep them).
            before = mesh.get(
                RP_SMOOTH_CORNERS, 0 if STORES["ATTRIBUTE"] in mesh.attributes else np.inf
            )
            for store, name in STORES.items():
                if name in mesh.attributes and len(mesh.loops) > before:
                    bake_mesh(mesh, store)
            mesh[RP_SMOOTH_CORNERS] = len(mesh.loops)
