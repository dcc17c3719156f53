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
    """Add solids, then call `to_object`. `placement` and `skin` apply to whatever comes next."""

    def __init__(self) -> None:
        self.placement = Matrix.Identity(4)
        self.skin: Skin = None
        self._points: list[Vector] = []
        self._skins: list[Skin] = []
        self._faces: list[tuple[list[int], Material]] = []

    def _add_points(self, points: Iterable[Point]) -> list[int]:
        first = len(self._points)
        self._points += [self.placement @ Vector(point[:]) for point in points]
        self._skins += [self.skin] * (len(self._points) - first)
        return list(range(first, len(self._points)))

    def polygon(self, material: Material, corners: Iterable[Point]) -> None:
        self._faces.append((self._add_points(corners), material))

    def loft(
        self, material: Material, rings: Iterable[Iterable[Point]], *, solid: bool = True
    ) -> None:
        """Join rings of equally many points: as a capped tube, or else as an open sheet."""
        rows = [self._add_points(ring) for ring in rings]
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
        self, material: Material, sections: Sequence[Section], *, x: float = 0, sides: int = 16
    ) -> None:
        """A rounded upright form whose profile is a smooth curve guided by the sections."""
        profile = [Vector(section) for section in sorted(sections)]
        for _ in range(2):  # Chaikin's corner cutting
            cuts = [a.lerp(b, share) for a, b in pairwise(profile) for share in (0.25, 0.75)]
            profile = [profile[0], *cuts, profile[-1]]
        slices = [section[:] for section in profile]
        self.loft(material, [oval((x, y, z), wide, deep, sides) for z, wide, deep, y in slices])

    def ball(self, material: Material, centre: Point, radius: float) -> None:
        x, y, z = centre[:]
        slices = [(radius * sin(a), radius * cos(a)) for a in steps(0.1, pi - 0.1, 8)]
        self.loft(material, [oval((x, y, z - drop), r, r, 14) for r, drop in slices])

    def rod(
        self, material: Material, start: Point, end: Point, radius: float, sides: int = 8
    ) -> None:
        tips = Vector(start[:]), Vector(end[:])
        turn = (tips[1] - tips[0]).to_track_quat("Z", "Y")
        ring = [turn @ Vector(point[:]) for point in oval((0, 0, 0), radius, radius, sides)]
        self.loft(material, [[tip + point for point in ring] for tip in tips])

    def to_object(self, name: str, collection: Collection) -> Object:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self._points, [], [corners for corners, _ in self._faces])
        materials = list(dict.fromkeys(material for _, material in self._faces))
        for material in materials:
            mesh.materials.append(material)
        mesh.polygons.foreach_set("material_index", [materials.index(m) for _, m in self._faces])
        mesh.shade_smooth()
        mesh.set_sharp_from_angle(angle=radians(50))
        obj = bpy.data.objects.new(name, mesh)
        collection.objects.link(obj)
        for index, (point, skin) in enumerate(zip(self._points, self._skins, strict=True)):
            if skin is None:
                continue
            for bone, weight in ({skin: 1.0} if isinstance(skin, str) else skin(point)).items():
                group = obj.vertex_groups.get(bone) or obj.vertex_groups.new(name=bone)
                group.add([index], weight, "REPLACE")
        return obj


def steps(first: float, last: float, count: int) -> list[float]:
    """The ends of `count` equal steps, including the first and the last."""
    return [first + (last - first) * index / count for index in range(count + 1)]


def oval(centre: Point, half_width: float, half_depth: float, sides: int) -> list[Point]:
    x, y, z = centre[:]
    return [(x + half_width * cos(a), y + half_depth * sin(a), z) for a in steps(0, tau, sides)[1:]]
