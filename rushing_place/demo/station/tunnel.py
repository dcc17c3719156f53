"""The station's shell: a ribbed vault along Y, over a platform on the left and a track."""

from math import cos, pi, sin

from bpy.types import Collection, Material

from ...scene.people.shapes import Point, Shapes, steps
from ..materials import WHITE, Pools, glowing, matte

HALF_WIDTH = 4.6
WALL_HEIGHT = 2.3
VAULT_RISE = 3.3
BAY = 4.0
NEAR, FAR = -22.0, 22.0
RIBS = steps(NEAR, FAR, round((FAR - NEAR) / BAY))
PLATFORM_EDGE = 1.1
TRACK_CENTRE = 2.6
TRACK_BED = -0.9
_FILL = 0.01


def add_tunnel(collection: Collection, ink: Material, paper: Material) -> None:
    _add_vault(collection, ink, paper)
    _add_platform(collection, ink)
    _add_track(collection, ink, paper)


def _vault_line(y: float, inset: float = 0) -> list[Point]:
    half_width, rise = HALF_WIDTH - inset, VAULT_RISE - inset
    curve = [(half_width * cos(a), y, WALL_HEIGHT + rise * sin(a)) for a in steps(0, pi, 48)]
    return [(half_width, y, TRACK_BED), *curve, (-half_width, y, TRACK_BED)]


def _archway(x: float, y: float, radius: float, sill: float, top: float) -> list[Point]:
    curve = [(x + radius * cos(a), y, top - radius + radius * sin(a)) for a in steps(0, pi, 24)]
    return [(x + radius, y, sill), *curve, (x - radius, y, sill)]


def _add_vault(collection: Collection, ink: Material, paper: Material) -> None:
    wash = Pools(centre=(-HALF_WIDTH, 0, 1.5), radii=(10.0, 5.2, 7.5), spacing=BAY, core=0.4)
    plaster = glowing("Vault", WHITE, wash)
    shapes = Shapes()
    shapes.loft(plaster, [_vault_line(NEAR), _vault_line(FAR)], solid=False)
    for y in RIBS:
        section = [(-0.2, 0), (-0.2, 0.18), (0.2, 0.18), (0.2, 0)]
        # Ribs stop at the frieze, which leaves a plain wall behind the crowd.
        shapes.loft(ink, [_vault_line(y + dy, inset)[:-1] for dy, inset in section], solid=False)
    shapes.box(ink, (-HALF_WIDTH, 0.03 - HALF_WIDTH), (NEAR, FAR), (0, 0.14))
    shapes.box(ink, (-HALF_WIDTH, 0.2 - HALF_WIDTH), (NEAR, FAR), (WALL_HEIGHT, WALL_HEIGHT + 0.16))
    shapes.polygon(paper, _vault_line(FAR))
    shapes.polygon(ink, _archway(TRACK_CENTRE, FAR - 0.05, 1.75, TRACK_BED, 3.2))
    shapes.to_object("Vault", collection).visible_shadow = False


def _add_platform(collection: Collection, ink: Material) -> None:
    pools = Pools(centre=(-2.5, 0, 0), radii=(3.5, 3.6, 1), spacing=BAY, core=0.3)
    paving = matte("Paving", WHITE, _FILL, pools)
    strip = matte("Tactile Strip", WHITE, _FILL)
    length = (NEAR, FAR)
    shapes = Shapes()
    shapes.box(paving, (-HALF_WIDTH, PLATFORM_EDGE - 0.6), length, (TRACK_BED, 0))
    shapes.box(ink, (PLATFORM_EDGE - 0.6, PLATFORM_EDGE - 0.14), length, (TRACK_BED, 0))
    shapes.box(strip, (PLATFORM_EDGE - 0.14, PLATFORM_EDGE), length, (-0.1, 0))
    # Closer marks would beat against the pixels at the far end.
    for y in steps(NEAR, FAR - 1, 43):
        left, right = PLATFORM_EDGE - 0.55, PLATFORM_EDGE - 0.22
        corners = [(left, y), (right, y), (right, y + 0.5), (left, y + 0.5)]
        shapes.polygon(strip, [(*corner, 0.002) for corner in corners])
    shapes.to_object("Platform", collection)


def _add_track(collection: Collection, ink: Material, paper: Material) -> None:
    shapes = Shapes()
    bed = glowing("Ballast", "#060606")
    shapes.box(bed, (PLATFORM_EDGE - 0.2, HALF_WIDTH), (NEAR, FAR), (TRACK_BED - 0.1, TRACK_BED))
    for y in steps(NEAR, FAR, 63):
        across = (TRACK_CENTRE - 1.15, TRACK_CENTRE + 1.15)
        shapes.box(ink, across, (y, y + 0.26), (TRACK_BED, TRACK_BED + 0.1))
    for x in (TRACK_CENTRE - 0.72, TRACK_CENTRE + 0.72):
        shapes.box(paper, (x - 0.035, x + 0.035), (NEAR, FAR), (TRACK_BED + 0.2, TRACK_BED + 0.25))
    shapes.to_object("Track", collection)
