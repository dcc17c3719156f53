"""Stepped towers on both sides of the avenue, and the clock tower that closes it."""

from collections.abc import Mapping, Sequence
from math import pi
from typing import NamedTuple

from bpy.types import Collection, Material
from mathutils import Matrix

from ...scene.people.shapes import Shapes, oval
from ..materials import glowing
from .clock import add_clock, ring
from .daylight import stone, windows

CLOCK_PLACE, CLOCK_RADIUS = (0, 84.3, 31), 6.2
_STOREY, _BAY = 2.6, 1.7
_STONES = "#f0d8a0", "#e09070", "#e8dcd0"


class Tower(NamedTuple):
    x: float
    y: float
    tiers: Sequence[tuple[float, float]]  # half width, and the height of its top
    spire: float = 0
    is_banded: bool = False  # with long windows, in place of piers


TOWERS = [
    Tower(-21, 20, [(8, 13), (6.5, 23.4), (4.5, 28.6)]),
    Tower(-22, 39, [(8, 10.4), (6, 31.2), (4.5, 39), (2.5, 44.2)], 9),
    Tower(-21, 57, [(7.5, 18.2), (6, 23.4)], is_banded=True),
    Tower(-23, 76, [(8, 13), (5, 28.6), (3.4, 33.8)], 5),
    Tower(21, 20, [(8, 15.6), (6, 20.8)], is_banded=True),
    Tower(23, 39, [(8.5, 13), (5.5, 26), (4, 33.8), (2, 36.4)], 6),
    Tower(21, 57, [(7.5, 10.4), (5.5, 15.6)]),
    Tower(23, 76, [(8, 15.6), (5.5, 23.4), (3.4, 26)], 4),
    Tower(-41, 22, [(9, 20.8), (7, 41.6)], is_banded=True),
    Tower(42, 22, [(9, 26), (7, 39), (4, 46.8)], 8),
    Tower(-47, 70, [(9, 36.4), (7, 52), (4.5, 59.8)], 10),
    Tower(52, 78, [(9, 33.8), (7, 54.6), (4.5, 62.4), (2.5, 67.6)], 12),
    Tower(-22, 135, [(8, 31.2), (6, 44.2), (3.4, 49.4)], 8),
    Tower(25, 150, [(9, 36.4), (6, 41.6)], is_banded=True),
    Tower(-52, 175, [(10, 52), (7, 72.8), (4, 80.6)], 14),
    Tower(52, 190, [(10, 41.6), (7, 57.2), (4, 62.4)], 10),
]
CLOCK_TOWER = Tower(0, 92, [(12, 10.4), (9, 20.8)])


def add_towers(collection: Collection, hours: Mapping[int, float]) -> None:
    walls = [stone("Stone", code) for code in _STONES]
    glass, iron = windows(), stone("Clock Iron", "#1a1a28")
    for number, tower in enumerate(TOWERS, 1):
        shapes = Shapes()
        _tower(shapes, tower, walls[number % len(walls)], glass)
        shapes.to_object(f"Tower {number}", collection).location.xy = tower.x, tower.y
    shapes = Shapes()
    _tower(shapes, CLOCK_TOWER, walls[0], glass)
    _belfry(shapes, walls[0], glass)
    shapes.to_object("Clock Tower", collection).location.xy = CLOCK_TOWER.x, CLOCK_TOWER.y
    clock = add_clock(collection, iron, iron, hours)
    clock.location, clock.scale = CLOCK_PLACE, (CLOCK_RADIUS,) * 3
    shapes = Shapes()
    ring(shapes, glowing("Dial", "#fff6d8"), (0, 1), 0.01)
    shapes.to_object("Dial", collection).parent = clock


def _tower(shapes: Shapes, tower: Tower, wall: Material, glass: Material) -> None:
    base = 0.0
    for half, top in tower.tiers:
        _tier(shapes, half, (base, top), wall, glass, tower.is_banded)
        base = top
    if tower.spire:
        _spire(shapes, wall, tower.tiers[-1][0] * 0.6, base, tower.spire)


def _tier(
    shapes: Shapes,
    half: float,
    span: tuple[float, float],
    wall: Material,
    glass: Material,
    is_banded: bool = False,
) -> None:
    base, top = span
    shapes.box(wall, (-half, half), (-half, half), span)
    cornice = -half - 0.3, half + 0.3
    shapes.box(wall, cornice, cornice, (top - 0.2, top + 0.3))
    bays = max(1, round((2 * half - 1) / _BAY / (2 if is_banded else 1)))
    bay = (2 * half - 1) / bays
    margin, sill = (0.12, 1.1) if is_banded else (0.42, 0.55)
    for side in (-1, 0, 1):  # no camera sees the backs
        shapes.placement = Matrix.Rotation(side * pi / 2, 4, "Z")
        for left in (0.5 - half + bay * each for each in range(bays)):
            for floor in (base + _STOREY * each for each in range(round((top - base) / _STOREY))):
                x = left + margin, left + bay - margin
                z = floor + sill, floor + _STOREY - 0.45
                corners = ((0, 0), (1, 0), (1, 1), (0, 1))
                shapes.polygon(glass, [(x[a], -half - 0.02, z[b]) for a, b in corners])
    shapes.placement = Matrix.Identity(4)


def _belfry(shapes: Shapes, wall: Material, glass: Material) -> None:
    shapes.box(wall, (-7.5, 7.5), (-7.5, 7.5), (20.8, 39))
    for z in (23, 38.6):
        shapes.box(wall, (-8.1, 8.1), (-8.1, 8.1), (z, z + 0.7))
    for x in (-7.6, 7.6):
        shapes.box(wall, (x - 0.7, x + 0.7), (-8.3, -6.9), (20.8, 41))
    _tier(shapes, 5.5, (39.3, 44.5), wall, glass)
    _tier(shapes, 3.4, (44.5, 47.1), wall, glass)
    _spire(shapes, wall, 2.6, 47.1, 10)


def _spire(shapes: Shapes, wall: Material, radius: float, base: float, height: float) -> None:
    profile = ((0, radius), (0.3, radius * 0.3), (1, 0.04))
    shapes.loft(wall, [oval((0, 0, base + height * up), wide, wide, 4) for up, wide in profile])
