"""The kitchen's shell. The sun comes through a window on the left and lands on the back wall."""

from itertools import product
from random import Random

from bpy.types import Collection

from ...scene.people.shapes import Shapes, steps
from .palette import Palette

LEFT, RIGHT, FRONT, BACK, CEILING = -1.75, 2.45, -7.0, 1.6, 2.9
WINDOW_NEAR, WINDOW_FAR, SILL, LINTEL = -1.85, 0.1, 0.7, 2.5
_TILE = 0.35


def add_room(collection: Collection, palette: Palette) -> None:
    _add_walls(collection, palette)
    _add_floor(collection, palette)
    _add_window(collection, palette)
    _add_door(collection, palette)
    _add_skyline(collection, palette)


def _add_walls(collection: Collection, palette: Palette) -> None:
    shapes, plaster = Shapes(), palette.plaster
    thickness, height, length = (LEFT - 0.06, LEFT), (0, CEILING), (FRONT, BACK)
    shapes.box(plaster, thickness, (FRONT, WINDOW_NEAR), height)
    shapes.box(plaster, thickness, (WINDOW_FAR, BACK), height)
    for part in ((0, SILL), (LINTEL, CEILING)):
        shapes.box(plaster, thickness, (WINDOW_NEAR, WINDOW_FAR), part)
    shapes.box(plaster, (LEFT, RIGHT), (BACK, BACK + 0.1), height)
    shapes.box(plaster, (RIGHT, RIGHT + 0.1), length, height)
    shapes.box(plaster, (LEFT, RIGHT), length, (CEILING, CEILING + 0.1))
    shapes.box(palette.green, (LEFT, RIGHT), (BACK - 0.025, BACK), (0, 0.14))
    shapes.box(palette.green, (LEFT, RIGHT), (BACK - 0.025, BACK), (2.5, 2.56))
    shapes.to_object("Walls", collection)


def _add_floor(collection: Collection, palette: Palette) -> None:
    shapes = Shapes()
    for column, row in product(range(12), range(14)):
        x, y = LEFT + column * _TILE, BACK - row * _TILE
        corners = [(x, y, 0), (x, y - _TILE, 0), (x + _TILE, y - _TILE, 0), (x + _TILE, y, 0)]
        shapes.polygon(palette.enamel if (column + row) % 2 else palette.green, corners)
    shapes.to_object("Floor", collection)


def _add_window(collection: Collection, palette: Palette) -> None:
    shapes, frame = Shapes(), palette.green
    depth, width = (LEFT - 0.02, LEFT + 0.01), (WINDOW_NEAR, WINDOW_FAR)
    # The middle pane is wide, so that no bar's shadow crosses the lead's head.
    for y in (WINDOW_NEAR, -1.5, -0.22, WINDOW_FAR):
        shapes.box(frame, depth, (y - 0.018, y + 0.018), (SILL, LINTEL))
    shapes.box(frame, (LEFT, LEFT + 0.1), (width[0] - 0.1, width[1] + 0.1), (SILL - 0.05, SILL))
    for z in steps(2.05, LINTEL, 5):
        shapes.box(frame, (LEFT + 0.02, LEFT + 0.05), width, (z - 0.018, z + 0.018))
    shapes.rod(frame, (LEFT + 0.05, -0.05, 2.05), (LEFT + 0.05, -0.05, 1.6), 0.004)
    shapes.ball(frame, (LEFT + 0.05, -0.05, 1.6), 0.018)
    shapes.to_object("Window", collection)


def _add_door(collection: Collection, palette: Palette) -> None:
    """The way out, with the hall's light behind its panes."""
    shapes, near, far = Shapes(), -1.45, -0.45
    shapes.box(palette.enamel, (RIGHT - 0.039, RIGHT), (near - 0.08, far + 0.08), (0, 2.2))
    shapes.box(palette.green, (RIGHT - 0.04, RIGHT), (near, far), (0, 2.12))
    for y, z in product((near + 0.14, near + 0.52), (1.1, 1.41, 1.72)):
        shapes.box(palette.sky, (RIGHT - 0.041, RIGHT), (y, y + 0.34), (z, z + 0.27))
    shapes.ball(palette.enamel, (RIGHT - 0.08, far - 0.08, 0.98), 0.035)
    shapes.to_object("Door", collection)


def _add_skyline(collection: Collection, palette: Palette) -> None:
    """Flat cut-outs, clear of the sun's path."""
    shapes, chance = Shapes(), Random(4)
    shapes.box(palette.sky, (-13.1, -13), (-3, 22), (-4, 14))
    for y in steps(0, 14, 14):
        top = chance.uniform(1.3, 4.2)
        shapes.box(palette.haze, (-12.1, -12), (y, y + 0.85), (-4, top))
        shapes.box(palette.haze, (-12.1, -12), (y + 0.3, y + 0.5), (top, top + 0.4))
    shapes.to_object("Skyline", collection).visible_shadow = False
