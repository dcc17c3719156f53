"""The car, inside and out. It lies along Y, with its middle doors at the origin."""

from itertools import pairwise
from math import cos, pi, sin

from bpy.types import Collection, Material

from ...scene.people.shapes import Point, Shapes, Span, steps
from ..props import add_lettering, rounded_rectangle
from .palette import LAMP_SPACING, Palette

HALF_WIDTH, SKIN = 1.35, 0.04
SILL, LINTEL, EAVES, RISE = 1.0, 2.02, 2.14, 0.5
RAIL_ACROSS, RAIL_HEIGHT = 0.5, 2.28
BAYS = steps(-3.75, 8.25, 8)
LENGTH = (BAYS[0], BAYS[-1])
_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)


def add_car(collection: Collection, palette: Palette) -> None:
    shapes = Shapes()
    for side in (-1, 1):
        for bay in pairwise(BAYS):
            _wall(shapes, palette, side, bay)
    for material, out in ((palette.lining, 0), (palette.livery, SKIN)):
        shapes.loft(material, [_roof(y, out) for y in LENGTH], solid=False)
    for y in LENGTH:
        shapes.polygon(palette.lining, [(HALF_WIDTH, y, 0), *_roof(y), (-HALF_WIDTH, y, 0)])
    shapes.box(palette.ink, (-HALF_WIDTH, HALF_WIDTH), LENGTH, (-0.1, 0))
    for y in BAYS:
        shapes.loft(palette.ink, [_roof(y + dy, -0.015) for dy in (-0.03, 0.03)], solid=False)
    _trim(shapes, palette)
    shapes.to_object("Car", collection)

    shapes = Shapes()
    for side in (-1, 1):
        _fittings(shapes, palette, side)
    for index in range(-2, 6):
        y = index * LAMP_SPACING - 0.55
        shapes.capsule(palette.paper, (0, y - 0.3, 2.6), (0, y + 0.3, 2.6), 0.08, 0.08, sides=16)
    shapes.to_object("Fittings", collection)
    for y, words in ((0, "CITY"), (1.5, "NO STOPS"), (-1.5, "NO STOPS")):
        place = HALF_WIDTH + SKIN + 0.001, y, 0.62
        sign = add_lettering(collection, palette.paper, words, place, 0.22)
        sign.rotation_euler.z = pi / 2


def _roof(y: float, out: float = 0) -> list[Point]:
    return [
        ((HALF_WIDTH + out) * cos(a), y, EAVES + (RISE + out) * sin(a)) for a in steps(0, pi, 24)
    ]


def _wall(shapes: Shapes, palette: Palette, side: int, bay: Span) -> None:
    """One bay: a lining and an outer skin, with a window through both."""

    def ring(out: float, outline: list[Span]) -> list[Point]:
        return [(side * (HALF_WIDTH + out), y, z) for y, z in [*outline, outline[0]]]

    def between(material: Material, *rings: list[Point]) -> None:
        shapes.loft(material, rings, solid=False)

    def opening(margin: float) -> list[Span]:
        across = bay[0] + 0.14 - margin, bay[1] - 0.14 + margin
        return rounded_rectangle(across, (SILL - margin, LINTEL + margin), 0.16 + margin)

    panel = rounded_rectangle(bay, (-0.3, EAVES), 0)
    between(palette.lining, ring(0, panel), ring(0, opening(0)))
    between(palette.livery, ring(SKIN, panel), ring(SKIN, opening(0)))
    between(palette.ink, ring(0, opening(0)), ring(SKIN, opening(0)))
    between(palette.trim, ring(SKIN + 0.001, opening(0.035)), ring(SKIN + 0.001, opening(0.015)))


def _trim(shapes: Shapes, palette: Palette) -> None:
    """Painted on. A strip that stood out by less than a pixel would get a broken line."""
    outside = HALF_WIDTH + SKIN + 0.001
    for band in ((0.8, 0.85), (0.4, 0.42), (EAVES, EAVES + 0.015)):
        shapes.polygon(palette.trim, [(outside, LENGTH[a], band[b]) for a, b in _CORNERS])


def _fittings(shapes: Shapes, palette: Palette, side: int) -> None:
    """A rail, poles, benches and a row of advertisements."""
    x = side * RAIL_ACROSS
    shapes.rod(palette.steel, (x, LENGTH[0], RAIL_HEIGHT), (x, LENGTH[1], RAIL_HEIGHT), 0.017)
    for y in BAYS[1::2]:
        shapes.rod(palette.steel, (x, y, RAIL_HEIGHT), (x, y, EAVES + RISE), 0.012)
    for bench in ((LENGTH[0], -0.8), (0.8, LENGTH[1])):
        shapes.box(palette.cloth, (side * 0.88, side * HALF_WIDTH), bench, (0.3, 0.45))
        shapes.box(palette.cloth, (side * 1.27, side * (HALF_WIDTH - 0.01)), bench, (0.45, 0.95))
    for y in (0.8, 3.75):
        shapes.rod(palette.steel, (side * 0.86, y, 0), (side * 0.86, y, 2.52), 0.018, sides=12)
    for index, y in enumerate(steps(LENGTH[0], LENGTH[1] - 0.75, 15)):
        card, mark = (palette.ink, palette.paper)[:: 1 if index % 2 else -1]
        _advertisement(shapes, card, side, (y + 0.08, y + 0.67), (0, 1), 0)
        _advertisement(shapes, mark, side, (y + 0.14, y + 0.3), (0.2, 0.8), 0.004)
        for up in (0.25, 0.45, 0.65):
            _advertisement(shapes, mark, side, (y + 0.35, y + 0.6), (up, up + 0.09), 0.004)


def _advertisement(
    shapes: Shapes, material: Material, side: int, along: Span, up: Span, offset: float
) -> None:
    """Part of a card that leans out over the windows. `up` is in shares of its height."""
    corners = [(along[0], up[0]), (along[1], up[0]), (along[1], up[1]), (along[0], up[1])]
    shapes.polygon(
        material, [(side * (1.32 - offset - 0.2 * v), y, EAVES + 0.23 * v) for y, v in corners]
    )
