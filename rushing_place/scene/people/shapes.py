"""Collects simple solids into one mesh, each with a material and, for figures, bone weights."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import cos, pi, radians, sin, tau

import bpy
from bpy.types import Collection, Material, Object
from mathutils import Matrix, Vector

Point = Sequence[float] | Vector
Span = tuple[float, float]
# A level slice through a rounded form: height, half width, half depth, offset along Y.
Section = tuple[float, float, float, float]
# One bone's name, or a function from a point to its bones' weights.
Skin = str | Callable[[Vector], dict[str, float]] | None


class Shapes:
    """Add solids, then call `to_object`. `placement` and `skin` apply to whatever comes next.

    `detail` below 1 makes rounded solids of fewer faces.
    """

    def __init__(self, detail: float = 1) -> None:
        self.detail = detail
        self.placement = Matrix.Identity(4)
        self.skin: Skin = None
        self.points: list[Vector] = []
        self.solids: list[tuple[range, Skin]] = []
        self._faces: list[tuple[list[int], Material]] = []

    def _add_points(self, points: Iterable[Point]) -> list[int]:
        first = len(self.points)
        self.points += [self.placement @ Vector(point[:]) for point in points]
        return list(range(first, len(self.points)))

    def polygon(self, material: Material, corners: Iterable[Point]) -> None:
        indices = self._add_points(corners)
        self.solids.append((range(indices[0], len(self.points)), self.skin))
        self._faces.append((indices, material))

    def loft(
        self, material: Material, rings: Iterable[Iterable[Point]], *, solid: bool = True
    ) -> None:
        """Join rings of equally many points: as a capped tube, or else as an open sheet."""
        rows = [self._add_points(ring) for ring in rings]
        self.solids.append((range(rows[0][0], len(self.points)), self.skin))
        if solid:
            self._faces += [(rows[0][::-1], material), (rows[-1], material)]
            rows = [[*row, row[0]] for row in rows]
        for row, next_row in pairwise(rows):
            for (a, b), (d, c) in zip(pairwise(row), pairwise(next_row), strict=True):
                self._faces.append(([a, b, c, d], material))

    def box(self, material: Material, x: Span, y: Span, z: Span) -> None:
        corners = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
        self.loft(material, [[(*corner, level) for corner in corners] for level in z])

    def form(
        self,
        material: Material,
        sections: Sequence[Section],
        *,
        x: float = 0,
        sides: int = 16,
        squareness: float = 0,
    ) -> None:
        """A rounded upright form whose profile is a smooth curve guided by the sections."""
        profile = [Vector(section) for section in sections]
        for _ in range(2 if self.detail >= 1 else 1):  # Chaikin's corner cutting
            cuts = [a.lerp(b, share) for a, b in pairwise(profile) for share in (0.25, 0.75)]
            profile = [profile[0], *cuts[1:-1], profile[-1]]
        slices, count = [section[:] for section in profile], self._sides(sides)
        rings = [oval((x, y, z), wide, deep, count, squareness) for z, wide, deep, y in slices]
        self.loft(material, rings)

    def ball(self, material: Material, centre: Point, radius: float) -> None:
        self.capsule(material, centre, centre, radius, radius, sides=20)

    def capsule(
        self, material: Material, start: Point, end: Point, first: float, last: float, sides: int
    ) -> None:
        """Two balls of these radii, and the cone between them."""
        tips, count = (Vector(start[:]), Vector(end[:])), self._sides(sides)
        span = tips[1] - tips[0]
        turn = (span if span.length else Vector((0, 0, 1))).to_track_quat("Z", "Y")
        dome = steps(0.12, pi / 2, max(2, count // 4))
        levels = [(tips[0], first, angle) for angle in dome[: None if span.length else -1]]
        levels += [(tips[1], last, pi - angle) for angle in reversed(dome)]
        rings = [
            (tip, oval((0, 0, -r * cos(a)), r * sin(a), r * sin(a), count)) for tip, r, a in levels
        ]
        self.loft(material, [[tip + turn @ Vector(p[:]) for p in ring] for tip, ring in rings])

    def _sides(self, sides: int) -> int:
        return max(6, round(sides * self.detail))

    def rod(
        self, material: Material, start: Point, end: Point, radius: float, sides: int = 8
    ) -> None:
        tips = Vector(start[:]), Vector(end[:])
        turn = (tips[1] - tips[0]).to_track_quat("Z", "Y")
        ring = [turn @ Vector(point[:]) for point in oval((0, 0, 0), radius, radius, sides)]
        self.loft(material, [[tip + point for point in ring] for tip in tips])

    def to_object(self, name: str, collection: Collection) -> Object:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.points, [], [corners for corners, _ in self._faces])
        materials = dict.fromkeys(material for _, material in self._faces)
        slots = {material: index for index, material in enumerate(materials)}
        for material in materials:
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", [slots[each] for _, each in self._faces])
        mesh.shade_smooth()
        mesh.set_sharp_from_angle(angle=radians(55))
        obj = bpy.data.objects.new(name, mesh)
        collection.objects.link(obj)
        for indices, skin in self.solids:
            if isinstance(skin, str):
                _weigh(obj, list(indices), {skin: 1})
            elif skin:
                for index in indices:
                    _weigh(obj, [index], skin(self.points[index]))
        return obj


def _weigh(obj: Object, indices: list[int], weights: dict[str, float]) -> None:
    for bone, weight in weights.items():
        if weight > 0:
            group = obj.vertex_groups.get(bone) or obj.vertex_groups.new(name=bone)
            group.add(indices, weight, "REPLACE")


def steps(first: float, last: float, count: int) -> list[float]:
    """The ends of `count` equal steps, including the first and the last."""
    return [first + (last - first) * index / count for index in range(count + 1)]


def oval(
    centre: Point, half_width: float, half_depth: float, sides: int, squareness: float = 0
) -> list[Point]:
    x, y, z = centre[:]
    rays = [(a, 1 + 0.2 * squareness * sin(2 * a) ** 2) for a in steps(0, tau, sides)[1:]]
    return [(x + half_width * far * cos(a), y + half_depth * far * sin(a), z) for a, far in rays]
