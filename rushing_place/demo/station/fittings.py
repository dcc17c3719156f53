"""What furnishes the platform: lamps, benches, signs and the clock."""

from math import pi, tau
from typing import cast

import bpy
from bpy.types import Collection, Material, TextCurve
from mathutils import Matrix

from ...scene.people.keying import key_values
from ...scene.people.shapes import Point, Shapes, oval
from .tunnel import BAY, HALF_WIDTH, RIBS, TRACK_CENTRE, VAULT_RISE, WALL_HEIGHT

CEILING = WALL_HEIGHT + VAULT_RISE
SIGN_CENTRE = (-2.55, 5.6, 3.0)
CLOCK_CENTRE = (0.05, 6.8, 3.5)
CLOCK_RADIUS = 0.66


def add_fittings(collection: Collection, ink: Material, paper: Material) -> None:
    shapes = Shapes()
    for index, y in enumerate(RIBS[:-1]):
        shapes.placement = Matrix.Translation((TRACK_CENTRE, y + BAY / 2, 0))
        _lamp(shapes, ink, paper)
        if index in (3, 5):
            shapes.placement = Matrix.Translation((-HALF_WIDTH, y + BAY / 2, 0))
            _bench(shapes, ink)
    shapes.placement = Matrix.Translation(SIGN_CENTRE)
    shapes.box(ink, (-1.38, 1.38), (0.01, 0.08), (-0.27, 0.27))
    for x in (-0.9, 0.9):
        shapes.rod(ink, (x, 0.04, 0), (x, 0.04, CEILING - SIGN_CENTRE[2]), 0.02)
    add_lettering(collection, paper, "RUSHING PLACE", SIGN_CENTRE, 0.31)
    shapes.to_object("Fittings", collection).visible_shadow = False


def add_lettering(
    collection: Collection, material: Material, words: str, at: Point, size: float
) -> bpy.types.Object:
    """Upright bold capitals that face -Y."""
    text = cast(TextCurve, bpy.data.curves.new(words.title(), "FONT"))
    text.body, text.size, text.offset = words, size, size * 0.018
    text.align_x, text.align_y = "CENTER", "CENTER"
    text.space_character, text.resolution_u = 1.1, 3
    text.materials.append(material)
    obj = bpy.data.objects.new(text.name, text)
    obj.location, obj.rotation_euler = at, (pi / 2, 0, 0)
    obj.visible_shadow = False
    collection.objects.link(obj)
    return obj


def add_clock(
    collection: Collection, ink: Material, paper: Material, frames: range, fps: int
) -> None:
    """A hanging clock that faces -Y and reads a few minutes to nine."""
    shapes = Shapes()
    shapes.rod(ink, (0, 0.1, 1), (0, 0.1, (CEILING - CLOCK_CENTRE[2]) / CLOCK_RADIUS), 0.06)
    shapes.rod(ink, (0, 0, 0), (0, 0.3, 0), 1.14, sides=48)
    shapes.rod(paper, (0, -0.01, 0), (0, 0, 0), 0.98, sides=48)
    for hour in range(12):
        _radial_bar(shapes, ink, hour / 12, (0.68 if hour % 3 == 0 else 0.75, 0.9), 0.04)
    _radial_bar(shapes, ink, 8.9 / 12, (-0.14, 0.52), 0.06)
    _radial_bar(shapes, ink, 55 / 60, (-0.18, 0.78), 0.042)
    clock = shapes.to_object("Clock", collection)
    clock.location, clock.scale = CLOCK_CENTRE, (CLOCK_RADIUS,) * 3

    shapes = Shapes()
    _radial_bar(shapes, ink, 0, (-0.25, 0.72), 0.016)
    hand = shapes.to_object("Second Hand", collection)
    hand.parent, hand.location.y = clock, -0.01
    ticks = [(0, tau * (21 + 2 * frame // fps / 2) / 60, 0) for frame in frames]
    key_values(hand, "rotation_euler", frames, ticks)
    clock.visible_shadow = hand.visible_shadow = False


def _radial_bar(
    shapes: Shapes, ink: Material, turns: float, radii: tuple[float, float], half_width: float
) -> None:
    """A flat mark on the clock's face, which outlines leave alone."""
    shapes.placement = Matrix.Rotation(tau * turns, 4, "Y")
    inner, outer = radii
    corners = [(-half_width, inner), (half_width, inner), (half_width, outer), (-half_width, outer)]
    shapes.polygon(ink, [(x, -0.02, z) for x, z in corners])


def _lamp(shapes: Shapes, ink: Material, paper: Material) -> None:
    shapes.rod(ink, (0, 0, 4.3), (0, 0, CEILING), 0.015)
    shade = [(4.12, 0.36), (4.28, 0.16), (4.4, 0.05)]
    shapes.loft(ink, [oval((0, 0, z), radius, radius, 20) for z, radius in shade])
    shapes.ball(paper, (0, 0, 4.08), 0.2)


def _bench(shapes: Shapes, ink: Material) -> None:
    shapes.box(ink, (0.1, 0.55), (-1, 1), (0.42, 0.48))
    for z in (0.58, 0.72, 0.86):
        shapes.box(ink, (0.08, 0.12), (-1, 1), (z, z + 0.09))
    for y in (-0.85, 0.85):
        shapes.rod(ink, (0.5, y, 0), (0.5, y, 0.44), 0.03)
        shapes.rod(ink, (0.08, y, 0), (0.08, y, 0.9), 0.03)
