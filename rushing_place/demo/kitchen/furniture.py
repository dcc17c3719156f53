"""What stands in the kitchen, and hangs on its walls."""

from itertools import pairwise
from math import cos, pi, sin, tau

from bpy.types import Collection
from mathutils import Matrix

from ...scene.people.shapes import Shapes, oval, steps
from ..props import add_clock, lathe, rounded_rectangle
from .palette import Palette
from .room import BACK, CEILING, LEFT

TABLE = (-1.15, 0.35, 0)
TABLE_TOP = 0.74
POT = (-1.5, 0.42, TABLE_TOP)


def add_furniture(collection: Collection, palette: Palette, frames: range) -> None:
    for part in (_table, _chair, _coffee_pot, _pendant_lamp, _cooker, _shelves, _fridge):
        shapes = Shapes()
        part(shapes, palette)
        shapes.to_object(part.__name__.replace("_", " ").strip().title(), collection)
    clock = add_clock(collection, palette.ink, palette.paper, 7 + 20 / 60, frames)
    clock.location, clock.scale = (-0.58, BACK - 0.06, 2.08), (0.2,) * 3


def _table(shapes: Shapes, palette: Palette) -> None:
    stem = [(0, 0.07), (0.05, 0.04), (0.3, 0.03), (0.6, 0.035), (0.7, 0.12)]
    lathe(shapes, palette.wood, TABLE, stem)
    for angle in (tau / 6, tau / 2, -tau / 6):
        foot = (TABLE[0] + 0.36 * cos(angle), TABLE[1] + 0.36 * sin(angle), 0)
        shapes.rod(palette.wood, (*TABLE[:2], 0.2), foot, 0.018)
    rim = [oval((*TABLE[:2], z), 0.48, 0.48, 64) for z in (TABLE_TOP - 0.035, TABLE_TOP)]
    shapes.loft(palette.enamel, rim)


def _chair(shapes: Shapes, palette: Palette) -> None:
    """Bentwood, facing -X."""
    wood = palette.wood
    shapes.placement = Matrix.Translation((-0.45, TABLE[1], 0))
    lathe(shapes, wood, (0, 0, 0), [(0.41, 0.2), (0.45, 0.215)])
    for x, y in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        shapes.rod(wood, (0.13 * x, 0.13 * y, 0.42), (0.2 * x, 0.19 * y, 0), 0.016)
    for width, height in ((0.2, 0.5), (0.1, 0.42)):
        arch = [(width * cos(a), height * abs(sin(a)) ** 0.5) for a in steps(0, pi, 16)]
        points = [(0.17 + 0.2 * z, y, 0.44 + z) for y, z in arch]
        for start, end in pairwise(points):
            shapes.capsule(wood, start, end, 0.014, 0.014, sides=8)


def _coffee_pot(shapes: Shapes, palette: Palette) -> None:
    red = palette.red
    shapes.placement = Matrix.Translation(POT)
    profile = [(0, 0.07), (0.085, 0.05), (0.1, 0.05), (0.19, 0.068), (0.215, 0.012), (0.24, 0.014)]
    lathe(shapes, red, (0, 0, 0), profile)
    shapes.capsule(red, (0.04, 0, 0.14), (0.088, 0, 0.19), 0.02, 0.006, sides=8)
    shapes.capsule(red, (-0.06, 0, 0.18), (-0.12, 0, 0.18), 0.01, 0.012, sides=8)
    shapes.capsule(red, (-0.12, 0, 0.18), (-0.115, 0, 0.09), 0.012, 0.008, sides=8)


def _pendant_lamp(shapes: Shapes, palette: Palette) -> None:
    x, y, _ = TABLE
    shapes.rod(palette.green, (x, y, 2.1), (x, y, CEILING), 0.007)
    shade = [(0, 0.22), (0.07, 0.19), (0.14, 0.1), (0.17, 0.035), (0.24, 0.03)]
    lathe(shapes, palette.green, (x, y, 1.93), shade)
    shapes.ball(palette.paper, (x, y, 1.925), 0.045)


def _cooker(shapes: Shapes, palette: Palette) -> None:
    front = BACK - 0.55
    shapes.box(palette.iron, (LEFT, -1.0), (front, BACK), (0.06, 0.91))
    shapes.box(palette.iron, (LEFT, -1.0), (BACK - 0.08, BACK), (0.91, 1.06))
    shapes.box(palette.enamel, (-1.62, -1.12), (front - 0.03, front), (0.54, 0.56))
    for x in steps(-1.62, -1.12, 4):
        shapes.rod(palette.paper, (x, BACK - 0.1, 0.99), (x, BACK, 0.99), 0.024, sides=16)


def _shelves(shapes: Shapes, palette: Palette) -> None:
    """Jars and a plate, over hanging pans."""
    enamel, wood, y, level = palette.enamel, palette.wood, BACK - 0.1, 1.8
    shapes.box(wood, (LEFT, -0.92), (BACK - 0.22, BACK), (level - 0.04, level))
    for x, height in ((-1.62, 0.22), (-1.45, 0.16)):
        lathe(shapes, enamel, (x, y, level), [(0, 0.065), (height, 0.065), (height + 0.02, 0.05)])
        lathe(shapes, wood, (x, y, level + height), [(0.02, 0.055), (0.045, 0.055)])
    lathe(shapes, wood, (-1.29, y, level), [(0, 0.04), (0.17, 0.04), (0.22, 0.014), (0.3, 0.014)])
    shapes.rod(enamel, (-1.08, y, level + 0.13), (-1.08, y + 0.03, level + 0.13), 0.13, sides=32)
    for x, radius in ((-1.6, 0.11), (-1.38, 0.07), (-1.22, 0.035)):
        shapes.rod(wood, (x, BACK - 0.04, level), (x, BACK - 0.04, 1.58), 0.013)
        z = 1.6 - radius
        shapes.rod(palette.red, (x, BACK - 0.06, z), (x, BACK, z), radius, sides=28)


def _fridge(shapes: Shapes, palette: Palette) -> None:
    def slab(across: tuple[float, float], up: tuple[float, float], *depth: float) -> None:
        outline = rounded_rectangle(across, up, 0.1)
        shapes.loft(palette.enamel, [[(x, y, z) for x, z in outline] for y in depth])

    slab((1.7, 2.4), (0.05, 1.65), BACK - 0.6, BACK)
    for up in ((0.08, 1.13), (1.16, 1.62)):
        slab((1.72, 2.38), up, BACK - 0.66, BACK - 0.6)
    for up in ((0.8, 1.05), (1.22, 1.38)):
        shapes.box(palette.iron, (1.78, 1.81), (BACK - 0.71, BACK - 0.66), up)
