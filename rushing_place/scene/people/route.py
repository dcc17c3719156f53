"""A path on the ground, measured along its length."""

from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Vector
from numpy.typing import NDArray

from ...errors import UserError
from .shapes import Point

_SPAN = 0.35  # metres ahead and behind, over which a heading is taken


def add_path(collection: Collection, points: Sequence[Point], name: str = "Path") -> Object:
    """A smooth curve through the points."""
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    knots = curve.splines.new("BEZIER").bezier_points
    knots.add(len(points) - 1)
    for knot, point in zip(knots, points, strict=True):
        knot.co = point[:]
        knot.handle_left_type = knot.handle_right_type = "AUTO"
    path = bpy.data.objects.new(name, curve)
    collection.objects.link(path)
    return path


class Route:
    def __init__(self, path: Object | Sequence[Point]) -> None:
        self._points = _points_of(path) if isinstance(path, Object) else _rounded(path)
        steps = np.linalg.norm(np.diff(self._points, axis=0), axis=1)
        self._lengths = np.concatenate([[0], np.cumsum(steps)])
        self.length = float(self._lengths[-1])
        if not self.length > 0.01:
            raise UserError("The path has no length. It needs two points, apart.")
        self._is_closed = np.allclose(self._points[0], self._points[-1])

    def at(self, distance: float) -> tuple[Vector, Vector]:
        """The place and the direction."""
        inside = distance % self.length if self._is_closed else np.clip(distance, 0, self.length)
        tangent = (self._place(inside + _SPAN) - self._place(inside - _SPAN)).normalized()
        beyond = 0 if self._is_closed else float(distance - inside)
        return self._place(inside) + tangent * beyond, tangent

    def _place(self, distance: float) -> Vector:
        distance = distance % self.length if self._is_closed else distance
        return Vector([np.interp(distance, self._lengths, axis) for axis in self._points.T])


def _rounded(corners: Sequence[Point]) -> NDArray[np.floating]:
    points = np.array([Vector(corner[:]).to_3d() for corner in corners]).reshape(-1, 3)
    for _ in range(4):  # Chaikin's corner cutting
        cuts = [points[:-1] + np.diff(points, axis=0) * share for share in (0.25, 0.75)]
        points = np.concatenate([points[:1], np.stack(cuts, 1).reshape(-1, 3), points[-1:]])
    return points


def _points_of(path: Object) -> NDArray[np.floating]:
    """Along its first spline, in the world, whatever bevel it has."""
    if path.type != "CURVE" or not path.data.splines:
        raise UserError(f"{path.name!r} is not a curve that has points.")
    bpy.context.evaluated_depsgraph_get()
    curve = path.data.copy()
    bare = bpy.data.objects.new("Route", curve)
    curve.dimensions, curve.bevel_depth, curve.extrude, curve.bevel_object = "3D", 0, 0, None
    for spline in curve.splines[1:]:
        curve.splines.remove(spline)
    curve.splines[0].resolution_u = 48
    points = [path.matrix_world @ vertex.co for vertex in bare.to_mesh().vertices]
    points += points[:1] * curve.splines[0].use_cyclic_u
    bpy.data.batch_remove([bare, curve])
    return np.array(points).reshape(-1, 3)
