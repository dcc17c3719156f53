"""Smooth normals from arrays: one direction for all the vertices that share a position."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_SAME_PLACE = 1e-6  # of the mesh's size, as in the outline's own weld


def smooth_normals(positions: Array, triangles: Array) -> Array:
    """For each vertex, the mean of the normals of faces that meet there, weighted by their angles.

    It is zero where there are no faces, or where they cancel out.
    """
    columns = np.ascontiguousarray(np.nan_to_num(positions, posinf=0, neginf=0).T, np.float64)
    near = float(np.linalg.norm(np.ptp(columns, axis=1))) * _SAME_PLACE
    places = _places(columns, near)
    corners = np.ascontiguousarray(triangles.T)
    points = [columns[:, each] for each in corners]
    sides = [points[(index + 1) % 3] - points[index] for index in range(3)]
    (ax, ay, az), (bx, by, bz) = sides[:2]
    normal = np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    double_area = np.sqrt(_dot(normal, normal))
    # A sliver's normal is rounding error, and its widest angle would give that great weight.
    longest = np.sqrt(np.max([_dot(side, side) for side in sides], axis=0))
    normal /= np.where(double_area > longest * near, double_area, np.inf)

    sums = np.zeros((3, len(positions)))
    for index, vertices in enumerate(corners):
        angle = np.arctan2(double_area, -_dot(sides[index], sides[index - 1]))
        place = places[vertices]
        for total, part in zip(sums, normal, strict=True):
            total += np.bincount(place, part * angle, len(positions))
    length = np.sqrt(_dot(sums, sums))
    return (sums / np.where(length > 1e-6, length, np.inf)).T[places]


def _places(columns: Array, near: float) -> Array:
    """A number for each vertex, shared by those at one place.

    Groups are split at gaps along each axis in turn. A grid would part two that straddle a line.
    """
    places = np.zeros(columns.shape[1], np.int64)
    for column in columns:
        key = places * (np.ptp(column) + near * 4) + (column - column.min())
        order = np.argsort(key)
        places[order] = np.cumsum(np.diff(key[order], prepend=key[order[0]]) > near)
    return places


def _dot(first: Array, second: Array) -> Array:
    return np.einsum("ij,ij->j", first, second)


def to_octahedron(directions: Array) -> Array:
    """Directions as two numbers from 0 to 1, with those of negative Z folded into the corners."""
    folded = directions / np.maximum(np.abs(directions).sum(axis=1, keepdims=True), 1e-20)
    flat = folded[:, :2]
    return np.where(folded[:, 2:] < 0, np.copysign(1 - np.abs(flat[:, ::-1]), flat), flat) / 2 + 0.5
