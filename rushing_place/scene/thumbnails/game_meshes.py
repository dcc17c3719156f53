"""Tricks of game models that only a rasteriser draws as they were meant."""

import numpy as np
from bpy.types import Object
from numpy.typing import NDArray

from ...blender.arrays import read_array
from ..library import key_of


def defeats_cycles(obj: Object, matrix: NDArray[np.float64]) -> bool:
    """Cycles lets doubled faces shade one another black, and culls no faces from an outline."""
    faces = obj.data.polygons
    areas = read_array(faces, "area", 1)[:, 0]
    slots = read_array(faces, "material_index", 1, np.int32)[:, 0]
    centres, normals = read_array(faces, "center", 3), read_array(faces, "normal", 3)
    # The product's own outlines suit either engine.
    ours = [index for index, slot in enumerate(obj.material_slots) if key_of(slot.material)]
    theirs = ~np.isin(slots, ours)
    areas, slots, centres, normals = (each[theirs] for each in (areas, slots, centres, normals))
    if not areas.sum() > 0:
        return False
    centres -= centres.mean(axis=0)
    if areas[_are_doubled(centres @ matrix[:3, :3].T)].sum() > areas.sum() / 4:
        return True
    culled = [
        slots == index
        for index, slot in enumerate(obj.material_slots)
        if slot.material and slot.material.use_backface_culling
    ]
    return any(
        _faces_inwards(centres[own], normals[own], areas[own]) for own in culled if own.any()
    )


def _are_doubled(centres: NDArray[np.float32]) -> NDArray[np.bool_]:
    cell = max(float(np.abs(centres).max()) / 2**19, 1e-30)
    keys = np.rint(np.nan_to_num(centres) / cell).astype(np.int64) @ [1, 2**21, 2**42]
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[places] > 1


def _faces_inwards(
    centres: NDArray[np.float32], normals: NDArray[np.float32], areas: NDArray[np.float32]
) -> bool:
    outwards = centres - areas @ centres / max(areas.sum(), 1e-30)
    facing = areas @ (outwards * normals).sum(axis=1)
    return bool(facing < -0.15 * areas @ np.linalg.norm(outwards, axis=1))
