"""Clothes and luggage that tell one mannequin's silhouette from the next."""

from collections.abc import Callable

from bpy.types import Material
from mathutils import Vector

from .shapes import Shapes, oval
from .skeleton import BONES, SIDES


def hat(shapes: Shapes, material: Material) -> None:
    shapes.skin = "head"
    profile = [(1.742, 0.15), (1.752, 0.15), (1.756, 0.094), (1.85, 0.082), (1.868, 0.06)]
    shapes.loft(material, [oval((0, -0.008, z), r, r * 1.2, 20) for z, r in profile])


def coat(shapes: Shapes, material: Material) -> None:
    shapes.skin = _coat_weights
    skirt = [(0.6, 0.215, 0.22, 0.03), (0.75, 0.21, 0.2, 0.01), (0.95, 0.2, 0.16, 0)]
    body = [(1.11, 0.16, 0.12, 0), (1.33, 0.19, 0.145, -0.012), (1.45, 0.24, 0.12, 0)]
    collar = [(1.495, 0.22, 0.085, 0.008), (1.55, 0.06, 0.06, 0.01), (1.6, 0.08, 0.075, 0.025)]
    shapes.form(material, skirt + body + collar, sides=20)
    for side in SIDES:
        x = BONES[f"upper_arm.{side}"].head.x
        shapes.skin = f"upper_arm.{side}"
        shapes.ball(material, BONES[shapes.skin].head, 0.067)
        shapes.form(material, [(1.145, 0.052, 0.054, 0), (1.45, 0.062, 0.068, 0)], x=x, sides=12)
        shapes.skin = f"forearm.{side}"
        shapes.ball(material, BONES[shapes.skin].head, 0.054)
        shapes.form(material, [(0.92, 0.04, 0.044, 0), (1.145, 0.052, 0.054, 0)], x=x, sides=12)


def _coat_weights(point: Vector) -> dict[str, float]:
    """The body follows the chest, and each half of the skirt follows the leg inside it."""
    chest = _ramp(point.z, 1.02, 1.2)
    legs = 0.9 * _ramp(point.z, 1.02, 0.85)
    left = _ramp(point.x, -0.09, 0.09)
    return {
        "chest": chest,
        "hips": 1 - chest - legs,
        "thigh.L": legs * left,
        "thigh.R": legs * (1 - left),
    }


def _ramp(value: float, zero_at: float, one_at: float) -> float:
    return min(1, max(0, (value - zero_at) / (one_at - zero_at)))


def briefcase(shapes: Shapes, material: Material) -> None:
    shapes.skin = "hand.L"
    x = BONES["hand.L"].head.x
    shapes.box(material, (x - 0.045, x + 0.045), (-0.22, 0.22), (0.4, 0.71))
    for y in (-0.06, 0.06):
        shapes.rod(material, (x, y, 0.7), (x, y, 0.77), 0.011)
    shapes.rod(material, (x, -0.07, 0.77), (x, 0.07, 0.77), 0.013)


def tie(shapes: Shapes, material: Material) -> None:
    shapes.skin = "chest"
    shapes.form(material, [(1.515, 0.062, 0.06, 0.004), (1.545, 0.05, 0.05, 0.002)])
    knot = [(1.525, 0.026, 0.012, -0.056), (1.49, 0.018, 0.016, -0.08), (1.47, 0.01, 0.01, -0.094)]
    blade = [(1.39, 0.028, 0.008, -0.134), (1.24, 0.044, 0.008, -0.15), (1.19, 0.002, 0.004, -0.15)]
    shapes.loft(material, [oval((0, y, z), w, d, 8) for z, w, d, y in reversed(knot + blade)])


def watch(shapes: Shapes, material: Material) -> None:
    shapes.skin = "forearm.R"
    x = BONES["forearm.R"].head.x
    shapes.rod(material, (x, 0, 0.92), (x, 0, 0.96), 0.032, sides=12)
    shapes.rod(material, (x, 0, 0.94), (x - 0.042, 0, 0.94), 0.038, sides=16)


def watch_dial(shapes: Shapes, material: Material) -> None:
    shapes.skin = "forearm.R"
    x = BONES["forearm.R"].head.x
    shapes.rod(material, (x - 0.04, 0, 0.94), (x - 0.043, 0, 0.94), 0.024, sides=16)


WARDROBE: dict[str, Callable[[Shapes, Material], None]] = {
    piece.__name__: piece for piece in (hat, coat, briefcase, tie, watch, watch_dial)
}
