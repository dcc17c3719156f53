"""The ground, the roundel and the lamps."""

from math import pi, tau

from bpy.types import Collection, Material
from mathutils import Matrix

from ...scene.people.shapes import Shapes
from .clock import ring
from .daylight import LAMP_ROWS, LAMP_SPACING, lamplight, paving, stone

_KERB = 7


def add_street(collection: Collection) -> None:
    slabs, iron = paving("Paving", "#efe0c4"), stone("Iron", "#12121e")
    shapes = Shapes()
    shapes.box(slabs, (-300, 300), (-300, 300), (-1, 0))
    for side in (-1, 1):
        shapes.box(
            slabs, (min(side * _KERB, side * 60), max(side * _KERB, side * 60)), (9, 80), (0, 0.14)
        )
    shapes.box(iron, (-1, 1), (7.56, 80), (0, 0.004))
    shapes.to_object("Ground", collection)

    _add_roundel(collection, iron)

    shapes, globe = Shapes(0.6), lamplight("Globes", "#f0f0e6")
    for row in range(1, 7):
        for side in (-1, 1):
            shapes.placement = Matrix.Translation((side * LAMP_ROWS, row * LAMP_SPACING, 0))
            _lamp(shapes, iron, globe)
    shapes.to_object("Street Lamps", collection)


def _add_roundel(collection: Collection, iron: Material) -> None:
    """A dial laid in the square, with a black middle for him to stand out against."""
    shapes, flat = Shapes(), Matrix.Rotation(pi / 2, 4, "X")
    shapes.placement = flat
    for radii in ((0, 2.15), (2.27, 2.32), (6.9, 6.96), (7.4, 7.56)):
        ring(shapes, iron, radii, 0.004)
    for minute in range(60):
        shapes.placement = Matrix.Rotation(tau * minute / 60, 4, "Z")
        inner, half = (6.9, 0.03) if minute % 5 else (2.32, 0.014)
        corners = ((-half, inner), (half, inner), (half, 7.4), (-half, 7.4))
        shapes.polygon(iron, [(x, y, 0.003) for x, y in corners])
    shapes.to_object("Roundel", collection).visible_shadow = False


def _lamp(shapes: Shapes, iron: Material, globe: Material) -> None:
    shapes.rod(iron, (0, 0, 0), (0, 0, 1), 0.17)
    shapes.rod(iron, (0, 0, 1), (0, 0, 5.6), 0.08)
    shapes.rod(iron, (-0.8, 0, 4.7), (0.8, 0, 4.7), 0.05)
    for x, z in ((-0.8, 5.05), (0, 5.9), (0.8, 5.05)):
        shapes.ball(globe, (x, 0, z), 0.36)
