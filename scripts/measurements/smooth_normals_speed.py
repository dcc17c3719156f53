"""Time baking smooth normals on tori with every edge split, beside a weld in BMesh.

python3 scripts/start.py measurements/smooth_normals_speed
"""

import time
from collections.abc import Callable
from functools import partial

import bmesh
import bpy
import numpy as np
from bpy.types import Mesh

from rushing_place.scene.outlines.baking import bake_mesh
from rushing_place.scene.outlines.tangents import write


def split_torus(side: int) -> Mesh:
    """`side` squared quads, which share no vertices."""
    cells = np.indices((side, side)).reshape(2, -1, 1) + np.array([[[0, 1, 1, 0]], [[0, 0, 1, 1]]])
    uvs = cells.reshape(2, -1) / side
    around, tube = uvs * 2 * np.pi
    reach = 2 + np.cos(tube)
    points = np.column_stack([reach * np.cos(around), reach * np.sin(around), np.sin(tube)])
    mesh = bpy.data.meshes.new("Torus")
    mesh.from_pydata(points.tolist(), [], np.arange(len(points)).reshape(-1, 4).tolist())
    write(mesh, "UVMap", "FLOAT2", "CORNER", uvs.T)
    return mesh


def weld_in_bmesh(mesh: Mesh) -> None:
    """The usual way to the same normals, short of mapping them back to the mesh's vertices."""
    welded = bmesh.new()
    welded.from_mesh(mesh)
    bmesh.ops.remove_doubles(welded, verts=welded.verts, dist=1e-5)  # type: ignore[arg-type]
    welded.normal_update()
    welded.free()


def seconds(work: Callable[[Mesh], object], mesh: Mesh) -> float:
    """Of CPU, on a copy that has nothing cached."""
    copy = mesh.copy()
    start = time.process_time()
    work(copy)
    taken = time.process_time() - start
    bpy.data.meshes.remove(copy)
    return taken


if __name__ == "__main__":
    print("| Corners | Attribute, s | UV map, s | BMesh weld, s | Attribute over weld |")
    for side in (125, 250, 500):
        torus = split_torus(side)
        ours, uv = (seconds(partial(bake_mesh, store=each), torus) for each in ("ATTRIBUTE", "UV"))
        peer = seconds(weld_in_bmesh, torus)
        print(f"| {len(torus.loops):,} | {ours:.2f} | {uv:.2f} | {peer:.2f} | {ours / peer:.2f} |")
