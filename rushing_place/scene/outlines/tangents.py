"""A mesh's tangent space, as game engines work it out: MikkTSpace on its first UV map."""

import bpy
import numpy as np
from bpy.types import Mesh

from ...blender.arrays import read_array
from ...blender.names import STORES
from .smoothing import Array

_LEAST_UV_HEIGHT = 1e-4  # under half a pixel of a 4K texture


def write(mesh: Mesh, name: str, kind: str, domain: str, values: Array) -> None:
    """Fill an attribute, which is made if need be."""
    found = mesh.attributes.get(name)
    if found is not None and (found.data_type, found.domain) != (kind, domain):
        mesh.attributes.remove(found)
    if name not in mesh.attributes:
        mesh.attributes.new(name, kind, domain)
    key = "color" if kind == "FLOAT_COLOR" else "vector"
    mesh.attributes[name].data.foreach_set(key, values.astype(np.float32).ravel())


def corner_vertices(mesh: Mesh) -> Array:
    return read_array(mesh.attributes[".corner_vert"].data, "value", 1, np.int32)[:, 0]


def positions(mesh: Mesh) -> Array:
    return read_array(mesh.attributes["position"].data, "vector", 3)


def triangle_corners(mesh: Mesh) -> Array:
    return read_array(mesh.loop_triangles, "loops", 3, np.int32)


def first_uv_map(mesh: Mesh) -> str:
    """Its name. A mesh with none has no tangents, so it is given a box projection."""
    if names := [each.name for each in mesh.uv_layers if each.name != STORES["UV"]]:
        return str(names[0])
    if STORES["UV"] in mesh.uv_layers:
        mesh.uv_layers.remove(mesh.uv_layers[STORES["UV"]])
    facing = np.abs(read_array(mesh.polygon_normals, "vector", 3)).argmax(axis=1)
    axis = np.repeat(facing, read_array(mesh.polygons, "loop_total", 1, np.int32)[:, 0])
    uvs = np.take_along_axis(
        positions(mesh)[corner_vertices(mesh)], (axis[:, None] + (1, 2)) % 3, 1
    )
    name = str(mesh.uv_layers.new(do_init=False).name)
    write(mesh, name, "FLOAT2", "CORNER", uvs)
    return name


def open_flat_uvs(mesh: Mesh) -> None:
    """Give some area to triangles that have none in the UV map, as on palette textures.

    They would have no tangents. The mesh must be all triangles.
    """
    name = first_uv_map(mesh)
    uvs = read_array(mesh.attributes[name].data, "vector", 2).reshape(-1, 3, 2)
    sides = np.roll(uvs, -1, axis=1) - uvs
    lengths = np.linalg.norm(sides, axis=2)
    double_area = np.abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0])
    flat = np.flatnonzero(double_area <= lengths.max(axis=1) * _LEAST_UV_HEIGHT / 2)
    base = lengths[flat].argmax(axis=1)
    angle = np.arctan2(sides[flat, base, 1], sides[flat, base, 0])
    step = np.column_stack([np.cos(angle), np.sin(angle)]) * _LEAST_UV_HEIGHT
    uvs[flat, (base + 1) % 3] += step
    uvs[flat, (base + 2) % 3] += step[:, ::-1] * (-1, 1)
    write(mesh, name, "FLOAT2", "CORNER", uvs)


def in_tangent_space(mesh: Mesh, directions: Array) -> Array:
    """One direction for each corner, along its tangent, bitangent and normal."""
    normal = read_array(mesh.corner_normals, "vector", 3)
    tangent, sign = _tangents(mesh, normal)
    bitangent = np.cross(normal, tangent) * sign
    return np.column_stack(
        [(directions * axis).sum(axis=1) for axis in (tangent, bitangent, normal)]
    )


def _tangents(mesh: Mesh, normals: Array) -> tuple[Array, Array]:
    """Blender finds none on n-gons, so they come from a copy in triangles."""
    uvs = read_array(mesh.attributes[first_uv_map(mesh)].data, "vector", 2)
    corners = triangle_corners(mesh).ravel()
    copy = bpy.data.meshes.new("Tangents")
    try:
        copy.vertices.add(len(mesh.vertices))
        copy.loops.add(len(corners))
        copy.polygons.add(len(corners) // 3)
        write(copy, "position", "FLOAT_VECTOR", "POINT", positions(mesh))
        copy.attributes[".corner_vert"].data.foreach_set("value", corner_vertices(mesh)[corners])
        copy.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
        write(copy, "UV", "FLOAT2", "CORNER", uvs[corners])
        write(copy, "custom_normal", "FLOAT_VECTOR", "CORNER", normals[corners])
        copy.calc_tangents(uvmap="UV")
        tangent, sign = np.zeros_like(normals), np.ones((len(normals), 1), np.float32)
        tangent[corners] = read_array(copy.loops, "tangent", 3)
        sign[corners] = read_array(copy.loops, "bitangent_sign", 1)
    finally:
        bpy.data.meshes.remove(copy)
    return tangent, sign
