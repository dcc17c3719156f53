"""Making an object whose mesh has one of the shipped materials."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import bmesh
import bpy
from bmesh.types import BMesh
from bpy.types import Collection, Object, Scene

from ..materials.needs import supply_scene
from ..materials.presets import load_preset
from ..materials.styling import styled_copy


def new_object(
    scene: Scene,
    collection: Collection | None,
    shape: BMesh,
    preset: str,
    values: Mapping[str, object],
) -> Object:
    """`shape` is a BMesh, and `values` are inputs of the preset's group."""
    shipped = load_preset(preset)
    wanted = replace(shipped, values=shipped.values | dict(values))
    supply_scene(scene, wanted.checked_group())
    mesh = bpy.data.meshes.new(wanted.name)
    shape.to_mesh(mesh)
    mesh.materials.append(styled_copy(None, wanted))
    obj = bpy.data.objects.new(wanted.name, mesh)
    (collection or scene.collection).objects.link(obj)
    return obj


def grid(size: float, cuts: int = 1) -> BMesh:
    """A square with UVs."""
    shape = bmesh.new()
    shape.loops.layers.uv.new("UVMap")
    bmesh.ops.create_grid(shape, x_segments=cuts, y_segments=cuts, size=size / 2, calc_uvs=True)
    return shape


def turned(profile: list[tuple[float, float]], sides: int) -> BMesh:
    """A solid of revolution, from pairs of radius and height that run upwards."""
    shape = bmesh.new()
    points = [shape.verts.new((radius, 0, height)) for radius, height in profile]
    edges = [shape.edges.new(pair) for pair in pairwise(points)]
    bmesh.ops.spin(shape, geom=[*points, *edges], axis=(0, 0, 1), angle=math.tau, steps=sides)
    bmesh.ops.remove_doubles(shape, verts=list(shape.verts), dist=1e-5)
    bmesh.ops.recalc_face_normals(shape, faces=list(shape.faces))
    return shape
