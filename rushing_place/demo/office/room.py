"""A hall behind the tower's clock, whose dial is its only window."""

from collections.abc import Mapping
from math import pi

from bpy.types import Collection, Material, Object

from ...scene.people.keying import key_values
from ...scene.people.shapes import Shapes
from ..city.clock import CENTRE, add_clock, circle, ring
from ..materials import WHITE, Pools, glowing, matte

WALL, DIAL_HEIGHT, DIAL_RADIUS = 5, 3.5, 3.1
DIAL = (0, WALL, DIAL_HEIGHT)
_HEIGHT = 12


def add_room(
    collection: Collection,
    ink: Material,
    paper: Material,
    hours: Mapping[int, float],
    pull: range,
) -> None:
    halo = Pools(DIAL, (8, 30, 7), 200, 0.35)
    plaster, stone = (
        glowing("Plaster", "#858585", halo),
        glowing("Stone", WHITE, halo._replace(radii=(13, 30, 8))),
    )
    shapes = Shapes()
    shapes.loft(plaster, [circle(DIAL_RADIUS, 0), circle(40, 0)], solid=False)
    ring(shapes, stone, (DIAL_RADIUS * 1.09, DIAL_RADIUS * 1.12), -0.02)
    shapes.to_object("Wall", collection).location = DIAL

    shapes = Shapes()
    shapes.box(matte("Floor", WHITE, 0.02), (-30, 30), (-30, WALL), (-0.2, 0))
    shapes.to_object("Floor", collection)

    shapes = Shapes()
    for side in (-1, 1):
        for x in (5.6, 8.4):
            _pilaster(shapes, side * x, stone, ink)
        for x in (6.35, 7, 7.65):
            _cabinet(shapes, side * x, stone, ink)
    shapes.to_object("Pilasters and Cabinets", collection)

    clock = add_clock(collection, ink, _hands(pull[0]), hours)
    _fit(clock, -0.08)
    # It must not read as mirrored, so it turns round while only its shadow on the floor is seen.
    turns = [(0, 0, pi * (frame in pull)) for frame in hours]
    key_values(clock, "rotation_euler", list(hours), turns)
    shapes = Shapes()
    ring(shapes, paper, (CENTRE, 1.01))
    _fit(shapes.to_object("Outer Glass", collection), 0.05).visible_shadow = False


def add_pane(collection: Collection, paper: Material) -> None:
    """The middle of the dial, which is blown out when the paper flies."""
    shapes = Shapes()
    ring(shapes, paper, (0, CENTRE))
    _fit(shapes.to_object("Middle Glass", collection), 0.05).visible_shadow = False


def _hands(blown_out: int) -> Material:
    """Black against the glass, and grey against the night once that has gone."""
    hands = glowing("Hands", "#808080")
    glow = next(node for node in hands.node_tree.nodes if node.type == "EMISSION")
    for frame, strength in ((blown_out - 1, 0), (blown_out, 1)):
        glow.inputs["Strength"].default_value = strength
        glow.inputs["Strength"].keyframe_insert("default_value", frame=frame)
    return hands


def _fit(part: Object, depth: float) -> Object:
    """Place and size a part of the clock in the wall's opening."""
    part.location, part.scale = (0, WALL + depth, DIAL_HEIGHT), (DIAL_RADIUS,) * 3
    return part


def _pilaster(shapes: Shapes, x: float, stone: Material, ink: Material) -> None:
    shapes.box(ink, (x - 0.36, x + 0.36), (WALL - 0.3, WALL), (0, _HEIGHT))
    for offset in (-0.24, -0.04, 0.16):
        shapes.box(stone, (x + offset, x + offset + 0.08), (WALL - 0.31, WALL), (0.6, _HEIGHT))


def _cabinet(shapes: Shapes, x: float, steel: Material, ink: Material) -> None:
    front = WALL - 0.7
    shapes.box(ink, (x - 0.32, x + 0.32), (front, WALL), (0, 4.55))
    for z in (0.08 + 0.45 * drawer for drawer in range(10)):
        shapes.box(steel, (x - 0.27, x + 0.27), (front - 0.02, front), (z, z + 0.38))
        shapes.box(ink, (x - 0.09, x + 0.09), (front - 0.04, front), (z + 0.2, z + 0.26))
