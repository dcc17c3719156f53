"""A round-roofed underground train. Its nose is at the origin, at platform level, facing -Y."""

from math import cos, pi, sin

from bpy.types import Collection, Material, Object

from ...scene.people.shapes import Point, Shapes, steps
from ..props import add_lettering, rounded_rectangle

HALF_WIDTH = 1.35
SHOULDER = 1.9
ROOF = 2.8
CAR_LENGTH = 10.0
CARS = 3


def add_train(collection: Collection, livery: Material, paper: Material) -> Object:
    shapes = Shapes()
    for car in range(CARS):
        _car(shapes, car * (CAR_LENGTH + 0.4), livery, paper)
    _cab(shapes, livery, paper)
    train = shapes.to_object("Train", collection)
    train.visible_shadow = False
    add_lettering(collection, paper, "CITY", (0, -0.03, 2.3), 0.34).parent = train
    return train


def _outline(y: float, scale: float) -> list[Point]:
    roof = [(HALF_WIDTH * cos(a), SHOULDER + (ROOF - SHOULDER) * sin(a)) for a in steps(0, pi, 16)]
    corners = [(HALF_WIDTH, -0.45), *roof, (-HALF_WIDTH, -0.45)]
    return [(x * scale, y, 1 + (z - 1) * scale) for x, z in corners]


def _car(shapes: Shapes, front: float, livery: Material, paper: Material) -> None:
    rings = [(0, 0.93), (0.25, 1), (CAR_LENGTH, 1)]
    shapes.loft(livery, [_outline(front + y, scale) for y, scale in rings])
    side = -HALF_WIDTH - 0.01
    for y in steps(front + 0.7, front + CAR_LENGTH - 1.6, 5):
        shapes.polygon(
            paper, [(side, *point) for point in rounded_rectangle((y, y + 1.2), (0.95, 1.85), 0.1)]
        )
    shapes.box(paper, (side, side + 0.01), (front + 0.25, front + CAR_LENGTH), (0.5, 0.6))


def _cab(shapes: Shapes, livery: Material, paper: Material) -> None:
    for across in ((-1.12, -0.42), (-0.3, 0.3), (0.42, 1.12)):
        shapes.polygon(
            paper, [(x, -0.01, z) for x, z in rounded_rectangle(across, (1.1, 1.98), 0.1)]
        )
    for x in (-0.8, 0.8):
        shapes.rod(paper, (x, -0.06, 0.45), (x, 0, 0.45), 0.19, sides=20)
