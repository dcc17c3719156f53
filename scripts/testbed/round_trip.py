"""Decoding exported smooth normals as an engine does, and comparing them with the original's."""

import json
import struct
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Mesh
from mathutils.kdtree import KDTree

from rushing_place.blender.arrays import read_array as read
from rushing_place.scene.outlines.tangents import corner_vertices, positions

from .slide import Array


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def degrees_between(first: Array, second: Array) -> Array:
    return np.degrees(2 * np.arcsin(np.linalg.norm(unit(first) - unit(second), axis=1) / 2))


def decoded(stored: Array, normal: Array, tangent: Array, sign: Array) -> Array:
    """The shader in docs/guides/outlines.md, for two channels of UV or four of colour."""
    local = stored[:, :3] * 2 - 1
    if stored.shape[1] == 2:
        z = 1 - np.abs(local).sum(axis=1, keepdims=True)
        local = np.hstack([local - np.copysign(np.maximum(-z, 0), local), z])
    x, y, z = np.hsplit(local, 3)
    return unit(x * tangent + y * np.cross(normal, tangent) * sign + z * normal)


def decoded_on(mesh: Mesh, stored: Array) -> Array:
    mesh.calc_tangents(uvmap=mesh.uv_layers[0].name)
    normal, tangent = (read(mesh.loops, name, 3) for name in ("normal", "tangent"))
    return decoded(stored, normal, tangent, read(mesh.loops, "bitangent_sign", 1))


def imported(path: Path, store: str) -> tuple[Array, Array]:
    """Each corner's position and smooth normal in its mesh, with tangents worked out afresh."""
    if path.suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(path), colors_type="LINEAR", use_anim=False)
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))
    [mesh] = {each.data for each in bpy.context.selected_objects if each.type == "MESH"}
    if store == "UV":
        stored = read(mesh.uv_layers[-1].uv, "vector", 2)
    else:
        layer = mesh.color_attributes[0]
        stored = read(layer.data, "color", 4)
        stored = stored[corner_vertices(mesh)] if layer.domain == "POINT" else stored
    return positions(mesh)[corner_vertices(mesh)], decoded_on(mesh, stored)


def in_glb(path: Path, store: str) -> tuple[Array, Array]:
    """The same from a .glb's own bytes and tangents, turned back to Z up."""
    data = path.read_bytes()
    [length] = struct.unpack_from("<I", data, 12)
    file, blob = json.loads(data[20 : 20 + length]), data[28 + length :]
    [[primitive]] = [mesh["primitives"] for mesh in file["meshes"]]

    def values(name: str) -> Array:
        accessor = file["accessors"][primitive["attributes"][name]]
        kind, top = {5126: ("<f4", 1), 5123: ("<u2", 65535)}[accessor["componentType"]]
        start = file["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        width = int(accessor["type"][-1])
        return np.frombuffer(blob, kind, accessor["count"] * width, start).reshape(-1, width) / top

    last_map = max(name for name in primitive["attributes"] if name.startswith("TEXCOORD"))
    stored = values(last_map if store == "UV" else "COLOR_0")
    stored = stored * (1, -1) + (0, 1) if store == "UV" else stored
    tangent = values("TANGENT")
    normals = decoded(stored, values("NORMAL"), tangent[:, :3], tangent[:, 3:])
    points, normals = (each[:, [0, 2, 1]] * (1, -1, 1) for each in (values("POSITION"), normals))
    return points, normals


def worst_error(baked: Mesh, points: Array, normals: Array) -> float:
    """In degrees, against the attribute of the nearest vertex of a baked mesh."""
    tree = KDTree(len(baked.vertices))
    for vertex in baked.vertices:
        tree.insert(vertex.co[:], vertex.index)
    tree.balance()
    wanted = read(baked.attributes["rp_smooth_normal"].data, "vector", 3)
    nearest = np.array([tree.find(each)[1] for each in points])
    return float(degrees_between(wanted[nearest], normals).max())
