"""Evaluated meshes on the graphics card. Each is sent again only when Blender has remade it."""

from functools import cache
from typing import NamedTuple, cast

import gpu
import numpy as np
from bpy.types import Depsgraph, Mesh, Object
from gpu.types import GPUBatch, GPUVertFormat
from numpy.typing import NDArray

from ...blender.arrays import read_array
from ...blender.names import RP_CONTROL
from .rest import Undeformed, positions_of, rest_of_corners, undeformed, vertices_of_corners

ATTRIBUTES = {"position": 3, "rest": 3, "uv": 2}

Batches = dict[int, GPUBatch]
"""A mesh's triangles, by the index of their material slot."""


class Wanted(NamedTuple):
    """What to send besides positions."""

    rest: bool
    uv_map: str | None
    """Empty for the one that renders use, and None for no UVs."""
    control: bool = False
    """The painted control, which then takes the place of the rest position."""


def key_of_mesh(mesh: Mesh) -> int:
    """Blender numbers every mesh that it evaluates afresh. One that it only copies has 0."""
    return mesh.session_uid or -mesh.as_pointer()


class Meshes:
    def __init__(self) -> None:
        self._batches: dict[tuple[int, Wanted], Batches] = {}
        self._earlier: dict[tuple[int, Wanted], Batches] = {}
        self._undeformed: dict[int, Undeformed | None] = {}

    def begin(self) -> None:
        """Start a frame. What the last one did not ask for is freed."""
        self._earlier, self._batches = self._batches, {}

    def batches(self, obj: Object, depsgraph: Depsgraph, wanted: Wanted) -> Batches:
        """For an object as `object_instances` gives it."""
        number = key_of_mesh(cast(Mesh, obj.data))
        key = number, wanted
        if key not in self._batches:
            # Sculpting and painting change a mesh where it is.
            is_at_work = obj.original.mode in ("SCULPT", "VERTEX_PAINT")
            is_kept = key in self._earlier and number > 0 and not is_at_work
            self._batches[key] = (
                self._earlier[key] if is_kept else self._sent(obj, depsgraph, wanted)
            )
        return self._batches[key]

    def _sent(self, obj: Object, depsgraph: Depsgraph, wanted: Wanted) -> Batches:
        mesh, owner = cast(Mesh, obj.data), obj.original.evaluated_get(depsgraph)
        # Otherwise it is a curve's faces, or a mesh that the owner's nodes instance.
        is_own = owner.type == "MESH" and owner.data == mesh
        if is_own and owner.original.mode == "EDIT":
            try:  # The evaluated mesh is then an empty wrapper around the one being edited.
                return _batches(owner.to_mesh(), None, wanted)
            finally:
                owner.to_mesh_clear()
        if not (is_own and wanted.rest and mesh.polygons):
            return _batches(mesh, None, wanted)
        uid = owner.original.session_uid
        self._undeformed[uid] = undeformed(owner, mesh, depsgraph, self._undeformed.get(uid))
        return _batches(mesh, self._undeformed[uid], wanted)


@cache
def _format() -> GPUVertFormat:
    made = gpu.types.GPUVertFormat()
    for name, width in ATTRIBUTES.items():
        made.attr_add(id=name, comp_type="F32", len=width, fetch_mode="FLOAT")
    return made


def _batches(mesh: Mesh, before: Undeformed | None, wanted: Wanted) -> Batches:
    if not mesh.polygons:
        return {}
    points = positions_of(mesh)
    corners = points[vertices_of_corners(mesh)]
    rest = rest_of_corners(mesh, before.points if before else points) if wanted.rest else corners
    rest = _controls(mesh) if wanted.control else rest
    vertices = gpu.types.GPUVertBuf(_format(), len(corners))
    for name, values in zip(ATTRIBUTES, (corners, rest, _uvs(mesh, wanted.uv_map)), strict=True):
        vertices.attr_fill(name, values)
    triangles = read_array(mesh.loop_triangles, "loops", 3, np.int32)
    slots = _slots(mesh)
    return {
        int(slot): gpu.types.GPUBatch(
            type="TRIS",
            buf=vertices,
            elem=gpu.types.GPUIndexBuf(type="TRIS", seq=triangles[slots == slot]),
        )
        for slot in np.flatnonzero(np.bincount(slots))
    }


def _slots(mesh: Mesh) -> NDArray[np.int32]:
    """Each triangle's material slot."""
    found = mesh.attributes.get("material_index")
    if found is None or (found.domain, found.data_type) != ("FACE", "INT"):
        return np.zeros(len(mesh.loop_triangles), np.int32)
    faces = read_array(mesh.loop_triangle_polygons, "value", 1, np.int32).ravel()
    slots = read_array(found.data, "value", 1, np.int32).ravel()
    return slots.clip(0, max(len(mesh.materials) - 1, 0))[faces]


def _controls(mesh: Mesh) -> NDArray[np.float32]:
    if (found := mesh.color_attributes.get(RP_CONTROL)) is None:
        return np.zeros((len(mesh.loops), 3), np.float32)
    colours = np.ascontiguousarray(read_array(found.data, "color", 4)[:, :3])
    return colours[vertices_of_corners(mesh)] if found.domain == "POINT" else colours


def _uvs(mesh: Mesh, name: str | None) -> NDArray[np.float32]:
    for layer in mesh.uv_layers if name is not None else ():
        if layer.name == name if name else layer.active_render:
            return read_array(layer.uv, "vector", 2)
    return np.zeros((len(mesh.loops), 2), np.float32)
