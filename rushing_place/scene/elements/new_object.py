"""Making an object that wears one of the shipped materials as its own."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import bmesh
import bpy
from bpy.types import Collection, Scene

from ..materials.needs import supply_scene
from ..materials.presets import load_preset
from ..materials.styling import styled_copy


def new_object(
    scene: Scene, collection: Collection, shape: Any, preset: str, values: Mapping[str, Any]
) -> Any:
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


def grid(size: float, cuts: int = 1) -> Any:
    """A square with UVs."""
    shape: Any = bmesh.new()
    shape.loops.layers.uv.new("UVMap")
    bmesh.ops.create_grid(shape, x_segments=cuts, y_segments=cuts, size=size / 2, calc_uvs=True)
    return shape


def turned(profile: list[tuple[float, float]], sides: int) -> Any:
    """A solid of revolution, from pairs of radius and height that run upwards."""
    shape: Any = bmesh.new()
    points = [shape.verts.new((radius, 0, height)) for radius, height in profile]
    edges = [shape.edges.new(pair) for pair in pairwise(points)]
    spin: Any = bmesh.ops.spin
    spin(shape, geom=points + edges, axis=(0, 0, 1), angle=math.tau, steps=sides)
    bmesh.ops.remove_doubles(shape, verts=shape.verts, dist=1e-5)
    bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
    return shape
