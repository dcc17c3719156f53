"""Clothes and luggage that tell one mannequin's silhouette from the next."""

from collections.abc import Callable
from functools import partial

from bpy.types import Material
from mathutils import Vector

from .body import trunk_weights
from .gait import ease
from .pose import grasp
from .shapes import Section, Shapes, oval
from .skeleton import BONES, SIDES

# fmt: off
_JACKET: list[Section] = [
    (0.9, 0.188, 0.134, 0.012), (0.98, 0.182, 0.126, 0.01), (1.12, 0.14, 0.102, -0.006),
    (1.23, 0.15, 0.113, -0.008), (1.33, 0.176, 0.134, -0.012), (1.41, 0.194, 0.121, 0),
    (1.462, 0.246, 0.089, 0.004), (1.494, 0.21, 0.07, 0.008), (1.53, 0.068, 0.062, 0.014),
    (1.56, 0.058, 0.058, 0.014),
]
_SLEEVES: dict[str, list[Section]] = {
    "upper_arm": [(1.145, 0.047, 0.048, 0), (1.3, 0.053, 0.06, 0), (1.39, 0.061, 0.064, 0),
                  (1.425, 0.06, 0.061, 0)],
    "forearm": [(0.945, 0.034, 0.038, 0), (1.07, 0.047, 0.05, 0), (1.145, 0.047, 0.048, 0)],
}
_TROUSER_LEGS: dict[str, list[Section]] = {
    "thigh": [(0.515, 0.063, 0.064, 0), (0.68, 0.077, 0.085, -0.006), (0.84, 0.09, 0.1, -0.003),
              (0.95, 0.083, 0.085, 0)],
    "shin": [(0.1, 0.047, 0.054, 0.002), (0.37, 0.068, 0.076, 0.014), (0.515, 0.063, 0.064, 0)],
}
_SEAT: list[Section] = [
    (0.845, 0.03, 0.05, 0.01), (0.89, 0.11, 0.108, 0.016), (0.97, 0.174, 0.117, 0.014),
    (1.04, 0.153, 0.1, 0.002), (1.08, 0.138, 0.094, -0.003),
]
# fmt: on


def hat(shapes: Shapes, material: Material) -> None:
    shapes.skin = "head"
    brim = [(1.742, 0.08), (1.738, 0.142), (1.745, 0.146), (1.75, 0.09), (1.756, 0.086)]
    crown = [(1.835, 0.078), (1.85, 0.068), (1.853, 0.052), (1.84, 0.02)]
    shapes.loft(material, [oval((0, -0.005, z), r, r * 1.24, 28) for z, r in brim + crown])


def jacket(shapes: Shapes, material: Material) -> None:
    shapes.skin = trunk_weights
    shapes.form(material, _JACKET, sides=28, squareness=0.25)
    _add_tubes(shapes, material, _SLEEVES)


def coat(shapes: Shapes, material: Material) -> None:
    """A jacket with a tail over each leg, parted in front and behind."""
    jacket(shapes, material)
    levels = [(0.56, 0.215, 0.165), (0.7, 0.207, 0.155), (0.82, 0.198, 0.145)]
    levels += [(0.89, 0.192, 0.138), (0.95, 0.183, 0.127), (1.0, 0.165, 0.105), (1.03, 0.13, 0.06)]
    for side, sign in SIDES.items():
        shapes.skin = partial(_tail_weights, side)
        rings = [oval((0, 0.012, z), wide, deep, 28, 0.25) for z, wide, deep in levels]
        halves = [[(sign * max(sign * p[0], -0.01), p[1], p[2]) for p in ring] for ring in rings]
        shapes.loft(material, halves)


def _tail_weights(side: str, point: Vector) -> dict[str, float]:
    hips = ease(point.z, 0.8, 1.0)
    return {"hips": hips, f"thigh.{side}": 1 - hips + 1e-3}


def trousers(shapes: Shapes, material: Material) -> None:
    shapes.skin = trunk_weights
    shapes.form(material, _SEAT, sides=28, squareness=0.2)
    _add_tubes(shapes, material, _TROUSER_LEGS)


def _add_tubes(shapes: Shapes, material: Material, tubes: dict[str, list[Section]]) -> None:
    for side in SIDES:
        for part, sections in tubes.items():
            shapes.skin = f"{part}.{side}"
            joint = BONES[shapes.skin].head
            shapes.form(material, sections, x=joint.x)
            shapes.ball(material, joint, sections[-1][2])


def briefcase(shapes: Shapes, material: Material) -> None:
    shapes.skin = "hand.L"
    x, top = BONES["hand.L"].head.x - 0.02, grasp("L").z - 0.018
    case = [(0.42, 0.03), (0.43, 0.04), (0.71, 0.04), (0.72, 0.03)]
    corners = [(1, -1), (1, 1), (-1, 1), (-1, -1)]
    rings = [[(x + a * r, b * (0.17 + r), z) for a, b in corners] for z, r in case]
    shapes.loft(material, rings)
    for y in (-0.06, 0.06):
        shapes.rod(material, (x, y, 0.71), (x, y, top), 0.008)
    shapes.capsule(material, (x, -0.06, top), (x, 0.06, top), 0.011, 0.011, sides=8)


def backpack(shapes: Shapes, material: Material) -> None:
    shapes.skin = "chest"
    pack = [(1.07, 0.02, 0.02), (1.07, 0.14, 0.085), (1.25, 0.15, 0.095), (1.44, 0.13, 0.07)]
    pack += [(1.47, 0.02, 0.02)]
    shapes.form(material, [(*section, 0.165) for section in pack], sides=20, squareness=0.8)


def tie(shapes: Shapes, material: Material) -> None:
    shapes.skin = trunk_weights
    shapes.form(material, [(1.512, 0.068, 0.064, 0.006), (1.55, 0.054, 0.056, 0.004)], sides=20)
    knot = [(1.53, 0.02, 0.01, -0.054), (1.5, 0.017, 0.014, -0.07), (1.478, 0.009, 0.008, -0.08)]
    blade = [(1.42, 0.02, 0.006, -0.118), (1.35, 0.028, 0.006, -0.146), (1.2, 0.036, 0.006, -0.14)]
    outline = [*knot, *blade, (1.16, 0.002, 0.003, -0.138)]
    shapes.loft(material, [oval((0, y, z), w, d, 8) for z, w, d, y in reversed(outline)])


def watch(shapes: Shapes, material: Material) -> None:
    shapes.skin = "forearm.R"
    x = BONES["forearm.R"].head.x
    shapes.form(material, [(0.906, 0.023, 0.028, 0), (0.93, 0.024, 0.029, 0)], x=x)
    shapes.rod(material, (x, 0, 0.918), (x - 0.031, 0, 0.918), 0.025, sides=20)


def watch_dial(shapes: Shapes, material: Material) -> None:
    shapes.skin = "forearm.R"
    x = BONES["forearm.R"].head.x
    shapes.rod(material, (x - 0.03, 0, 0.918), (x - 0.032, 0, 0.918), 0.019, sides=20)


WARDROBE: dict[str, Callable[[Shapes, Material], None]] = {
    piece.__name__: piece
    for piece in (hat, jacket, coat, trousers, tie, watch, watch_dial, briefcase, backpack)
}
