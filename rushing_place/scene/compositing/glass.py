"""Telling a window from other glass: it is clear, and a flat sheet or a thin slab."""

from functools import lru_cache
from typing import cast

import numpy as np
from bpy.types import Material, Mesh, Object
from numpy.typing import NDArray

from ...blender.links import Reached
from .opacity import factor, material_output, users_origin, value_span

_FROSTED = 0.15
"""The roughness from which edges behind glass are lost."""
_THICK = 0.12
"""A slab's thickness over its width, from which it is a thing in itself."""
_MOST_CORNERS = 20_000
_USUAL_IOR = 1.5
_COATS = ("BSDF_TRANSPARENT", "BSDF_GLOSSY")


def clear_glass_ior(material: Material) -> float | None:
    """None if it is not clear glass, and 1 if it lets rays through unbent."""
    output = material_output(material)
    return _ior(Reached(output.inputs["Surface"])) if output else None


def _ior(start: Reached) -> float | None:
    reached = users_origin(start)
    node = reached.socket.node
    if node.type == "MIX_SHADER":
        share, *sides = (reached.beside(each) for each in node.inputs)
        least, most = factor(share)
        seen = [side for side, counts in zip(sides, (least < 1, most > 0), strict=True) if counts]
        bare = [each for each in seen if users_origin(each).socket.node.type not in _COATS]
        return _ior(bare[0]) if len(bare) == 1 else None
    inputs = {each.name: reached.beside(each) for each in node.inputs}
    if node.type == "BSDF_PRINCIPLED":
        if (
            factor(inputs["Transmission Weight"]).least * (1 - factor(inputs["Metallic"]).most)
            < 0.8
        ):
            return None
    elif node.type not in ("BSDF_GLASS", "BSDF_REFRACTION"):
        return None
    if factor(inputs["Roughness"]).most >= _FROSTED or node.inputs["Normal"].links:
        return None
    if "Thin Wall" in inputs and node.inputs["Thin Wall"].default_value:
        return 1
    least, most = value_span(inputs["IOR"])
    return max(least, 0.01) if least == most else _USUAL_IOR


def is_flat(obj: Object, slot: int) -> bool:
    """Whether most of a slot's faces, before modifiers, make up sheets or thin slabs."""
    if obj.type != "MESH":
        return False
    mesh = cast(Mesh, obj.data)
    slots, sizes = (np.empty(len(mesh.polygons), np.int32) for _ in range(2))
    mesh.polygons.foreach_get("material_index", slots)
    mesh.polygons.foreach_get("loop_total", sizes)
    if not 0 < sizes[slots == slot].sum() <= _MOST_CORNERS:
        return False
    corners, points = np.empty(len(mesh.loops), np.int32), np.empty(len(mesh.vertices) * 3, "f")
    mesh.loops.foreach_get("vertex_index", corners)
    mesh.vertices.foreach_get("co", points)
    places = points.reshape(-1, 3)[corners[np.repeat(slots == slot, sizes)]]
    # The matrix in the world is stale until the scene is next evaluated.
    scale, holder = np.ones(3), cast(Object | None, obj)
    while holder:
        scale, holder = scale * holder.scale[:], holder.parent
    return _is_flat((places * scale).tobytes(), sizes[slots == slot].tobytes())


@lru_cache(1024)
def _is_flat(corner_places: bytes, face_sizes: bytes) -> bool:
    places, sizes = np.frombuffer(corner_places).reshape(-1, 3), np.frombuffer(face_sizes, np.int32)
    islands = _islands(places, sizes)
    flat = whole = 0.0
    for piece in np.split(places[islands.argsort()], np.flatnonzero(np.diff(np.sort(islands))) + 1):
        centred = piece - piece.mean(axis=0)
        axes = np.linalg.eigh(centred.T @ centred)[1]
        thickness, width, height = np.sort(np.ptp(centred @ axes, axis=0))
        flat += width * height * (thickness < width * _THICK)
        whole += width * height
    return bool(flat > whole / 2)


def _islands(places: NDArray[np.float64], sizes: NDArray[np.int32]) -> NDArray[np.intp]:
    """A number for each corner. Corners at one place are joined, since importers split edges."""
    welded = np.unique(places.round(6) + 0, axis=0, return_inverse=True)[1].ravel()
    starts, labels = np.cumsum(sizes) - sizes, np.arange(len(places))
    while True:
        lowest = np.repeat(np.minimum.reduceat(labels[welded], starts), sizes)
        if np.array_equal(lowest, labels[welded]):
            return lowest
        np.minimum.at(labels, labels[welded], lowest)
        np.minimum.at(labels, welded, lowest)
        labels = labels[labels]
