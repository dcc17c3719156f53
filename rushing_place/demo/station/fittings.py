"""What furnishes the platform: lamps, benches, the sign and the clock."""

from math import pi

from bpy.types import Collection, Material
from mathutils import Matrix

from ...scene.people.shapes import Shapes, oval
from ..materials import WHITE, Pools, glowing
from ..props import add_clock, add_lettering
from .tunnel import BAY, HALF_WIDTH, RIBS, TRACK_CENTRE, VAULT_RISE, WALL_HEIGHT

CEILING = WALL_HEIGHT + VAULT_RISE
SIGN_CENTRE = (-2.55, 5.6, 3.0)
CLOCK_CENTRE = (0.05, 6.8, 3.5)
CLOCK_RADIUS = 0.66


def add_fittings(collection: Collection, ink: Material, paper: Material, frames: range) -> None:
    shapes = Shapes()
    for y in RIBS[:-1]:
        shapes.placement = Matrix.Translation((TRACK_CENTRE, y + BAY / 2, 0))
        _lamp(shapes, ink, paper)
        if 6 <= y < 18:
            shapes.placement = Matrix.Translation((-HALF_WIDTH, y + BAY / 2, 0))
            _bench(shapes, ink)
    shapes.placement = Matrix.Translation(SIGN_CENTRE)
    shapes.box(ink, (-1.38, 1.38), (0.01, 0.08), (-0.27, 0.27))
    for x in (-0.9, 0.9):
        shapes.rod(ink, (x, 0.04, 0), (x, 0.04, CEILING - SIGN_CENTRE[2]), 0.02)
    add_lettering(collection, paper, "RUSHING PLACE", SIGN_CENTRE, 0.31)
    shapes.placement = Matrix.Translation(CLOCK_CENTRE)
    shapes.rod(ink, (0, 0.1, CLOCK_RADIUS), (0, 0.1, CEILING - CLOCK_CENTRE[2]), 0.04)
    shapes.to_object("Fittings", collection).visible_shadow = False
    clock = add_clock(collection, ink, paper, 7 + 55 / 60, frames)
    clock.location, clock.scale = CLOCK_CENTRE, (CLOCK_RADIUS,) * 3


def add_hoarding(collection: Collection, ink: Material, paper: Material) -> None:
    """Lit boards on the wall near the camera, which give a runner something to pass."""
    spots = Pools(
        centre=(-HALF_WIDTH, 0, 2.1), radii=(1, 2.9, 3.8), spacing=BAY, core=0.25, outside=0.13
    )
    tiles, shapes, face = glowing("Tiles", WHITE, spots), Shapes(), 0.02 - HALF_WIDTH
    shapes.box(tiles, (-HALF_WIDTH, face), (RIBS[0], 2), (0, WALL_HEIGHT))
    for y, words in ((-4, "KEEP MOVING"), (-8, "NO WAITING"), (-12, "HURRY"), (-16, "FASTER")):
        board = (face, face + 0.7), (y - 1.8, y + 1.8), (WALL_HEIGHT, WALL_HEIGHT + 1.35)
        shapes.box(ink, *board)
        place = (face + 0.71, y, WALL_HEIGHT + 0.98)
        add_lettering(collection, paper, words, place, 0.46).rotation_euler.z = pi / 2
    shapes.to_object("Hoarding", collection).visible_shadow = False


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
