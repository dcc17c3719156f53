"""Telling a window from other glass: it is clear, and a flat sheet or a thin slab."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Material, Mesh, Object
from numpy.typing import NDArray

from ...blender.links import Reached
from .opacity import factor, material_output, users_origin, value_span

_FROSTED = 0.15
"""The roughness from which edges behind glass are lost."""
_DARK = 0.05
"""The share of light under which glass hides what is behind it."""
_THICK = 0.12
"""A slab's thickness over its width, from which it is a thing in itself."""
_MOST_CORNERS = 20_000
_SLOWER_SINGLY = 100
"""Roughly how many faces can be read together in the time that one takes alone."""
_USUAL_IOR = 1.5
_COATS = ("BSDF_TRANSPARENT", "BSDF_GLOSSY")


class Faces(NamedTuple):
    corner_places: NDArray[np.float32]
    sizes: NDArray[np.int32]


def clear_glass_ior(material: Material) -> float | None:
    """None if it is not clear glass, and 1 if it lets rays through unbent."""
    output = material_output(material)
    return _ior(Reached(output.inputs["Surface"])) if output else None


def _ior(start: Reached, weight: float = 1) -> float | None:
    """`weight` is the most that this shader counts for."""
    reached = users_origin(start)
    node = reached.socket.node
    if node.type == "MIX_SHADER":
        share, *sides = (reached.beside(each) for each in node.inputs)
        least, most = factor(share)
        weights = zip(sides, (1 - least, most), strict=True)
        seen = [(side, part) for side, part in weights if part > 0]
        bare = [each for each in seen if users_origin(each[0]).socket.node.type not in _COATS]
        return _ior(bare[0][0], weight * bare[0][1]) if len(bare) == 1 else None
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
    if weight * factor(inputs.get("Base Color") or inputs["Color"]).most < _DARK:
        return None
    if "Thin Wall" in inputs and node.inputs["Thin Wall"].default_value:
        return 1
    least, most = value_span(inputs["IOR"])
    return max(least, 0.01) if least == most else _USUAL_IOR


def faces_of(mesh: Mesh, slot: int) -> Faces | None:
    """None if the slot has none, or too many for a window."""
    slots = np.zeros(len(mesh.polygons), np.int32)
    # An attribute is read far faster than the faces are, but is empty in Edit Mode.
    if mesh.is_editmode:
        mesh.polygons.foreach_get("material_index", slots)
    elif stored := mesh.attributes.get("material_index"):
        stored.data.foreach_get("value", slots)
    faces = np.flatnonzero(slots == slot)
    if not 0 < len(faces) * 3 <= _MOST_CORNERS:
        return None
    starts = np.empty_like(slots)
    mesh.polygons.foreach_get("loop_start", starts)
    sizes = np.diff(starts, append=len(mesh.loops)).astype(np.int32)
    if sizes[faces].sum() > _MOST_CORNERS:
        return None
    if len(faces) * _SLOWER_SINGLY < len(slots):
        used = (at for face in faces.tolist() for at in mesh.polygons[face].vertices)
        return Faces(np.array([mesh.vertices[at].co for at in used], "f"), sizes[faces])
    corners, points = np.empty(len(mesh.loops), np.int32), np.empty(len(mesh.vertices) * 3, "f")
    mesh.loops.foreach_get("vertex_index", corners)
    mesh.vertices.foreach_get("co", points)
    return Faces(points.reshape(-1, 3)[corners[np.repeat(slots == slot, sizes)]], sizes[faces])


def is_flat(obj: Object, slot: int, read: Callable[[Mesh, int], Faces | None] = faces_of) -> bool:
    """Whether most of a slot's faces, before modifiers, make up sheets or thin slabs.

    Objects that share a mesh can be given a `read` that remembers.
    """
    is_sea = any(each.type == "OCEAN" for each in obj.modifiers)
    if obj.type != "MESH" or is_sea or (faces := read(cast(Mesh, obj.data), slot)) is None:
        return False
    # The matrix in the world is stale until the scene is next evaluated.
    scale, holder = np.ones(3), cast(Object | None, obj)
    while holder:
        scale, holder = scale * holder.scale[:], holder.parent
    places, sizes = faces.corner_places * scale, faces.sizes
    # A face with a corner at no finite place is not rendered.
    is_sound = np.logical_and.reduceat(np.isfinite(places).all(axis=1), np.cumsum(sizes) - sizes)
    places, sizes = places[np.repeat(is_sound, sizes)], sizes[is_sound]
    return bool(len(sizes)) and _is_flat(places.tobytes(), sizes.tobytes())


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
