"""A faceless shop-window mannequin: rigid shells and ball joints on an armature."""

from collections.abc import Iterable
from typing import cast

from bpy.types import ArmatureModifier, Collection, Material, Object
from mathutils import Matrix

from .shapes import Section, Shapes
from .skeleton import BONES, SIDES, add_armature
from .wardrobe import WARDROBE

# fmt: off
TRUNK: dict[str, list[Section]] = {
    "hips": [(0.865, 0.02, 0.03, 0.005), (0.89, 0.06, 0.08, 0.01), (0.97, 0.165, 0.118, 0.015),
             (1.03, 0.15, 0.1, 0.005), (1.085, 0.122, 0.086, 0)],
    "chest": [(1.125, 0.116, 0.084, 0), (1.2, 0.13, 0.096, -0.005), (1.33, 0.172, 0.128, -0.014),
              (1.43, 0.178, 0.108, -0.002), (1.485, 0.17, 0.07, 0.008), (1.505, 0.07, 0.055, 0.008),
              (1.53, 0.045, 0.045, 0.006)],
    "neck": [(1.5, 0.046, 0.046, 0.006), (1.56, 0.038, 0.04, 0), (1.65, 0.042, 0.044, 0)],
    "head": [(1.572, 0.008, 0.008, -0.058), (1.578, 0.04, 0.042, -0.052),
             (1.635, 0.068, 0.082, -0.025), (1.71, 0.084, 0.106, -0.006),
             (1.775, 0.072, 0.09, 0), (1.806, 0.036, 0.046, 0), (1.809, 0.004, 0.005, 0)],
}
LIMBS: dict[str, list[Section]] = {
    "thigh": [(0.545, 0.048, 0.05, 0), (0.62, 0.058, 0.063, -0.003), (0.79, 0.085, 0.094, -0.008),
              (0.89, 0.082, 0.088, 0), (0.925, 0.06, 0.066, 0)],
    "shin": [(0.108, 0.029, 0.031, 0), (0.19, 0.031, 0.034, 0.002), (0.37, 0.061, 0.068, 0.016),
             (0.45, 0.05, 0.054, 0.004), (0.485, 0.046, 0.048, 0)],
    "upper_arm": [(1.17, 0.034, 0.036, 0), (1.22, 0.038, 0.043, 0), (1.32, 0.049, 0.056, 0),
                  (1.4, 0.046, 0.048, 0)],
    "forearm": [(0.902, 0.021, 0.025, 0), (0.96, 0.025, 0.029, 0), (1.07, 0.044, 0.046, 0),
                (1.12, 0.034, 0.036, 0)],
    "hand": [(0.742, 0.006, 0.016, -0.004), (0.748, 0.02, 0.038, -0.004), (0.8, 0.026, 0.047, 0),
             (0.85, 0.02, 0.034, 0), (0.872, 0.016, 0.021, 0)],
}
THUMB = [(0.775, 0.005, 0.005, -0.056), (0.79, 0.012, 0.013, -0.054), (0.86, 0.014, 0.016, -0.016)]
# Feet lie flat, so their sections run from heel to toe: distance forwards, half width, half
# height, and the height of the centre.
FEET: dict[str, list[Section]] = {
    "foot": [(-0.062, 0.012, 0.014, 0.02), (-0.055, 0.034, 0.034, 0.034),
             (0.02, 0.038, 0.044, 0.044), (0.08, 0.046, 0.028, 0.028),
             (0.138, 0.046, 0.02, 0.02)],
    "toe": [(0.122, 0.046, 0.02, 0.02), (0.18, 0.04, 0.016, 0.016), (0.215, 0.012, 0.007, 0.009)],
}
# fmt: on
JOINT_RADII = {
    "thigh": 0.074,
    "shin": 0.052,
    "foot": 0.034,
    "upper_arm": 0.058,
    "forearm": 0.038,
    "hand": 0.024,
}
LAID_FLAT = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))


def add_mannequin(
    name: str,
    collection: Collection,
    *,
    shell: Material,
    joints: Material,
    outfit: Iterable[tuple[str, Material]] = (),
) -> Object:
    """Add a figure wearing pieces from the wardrobe, and return its armature."""
    shapes = Shapes()
    for bone, sections in TRUNK.items():
        shapes.skin = bone
        shapes.form(shell, sections, sides=20)
    shapes.skin = "chest"
    shapes.ball(joints, BONES["chest"].head, 0.086)
    shapes.form(joints, [(1.07, 0.1, 0.072, 0), (1.14, 0.1, 0.072, 0)])
    for side in SIDES:
        _add_limbs(shapes, side, shell, joints)
    for piece, material in outfit:
        WARDROBE[piece](shapes, material)

    rig = add_armature(name, collection)
    body = shapes.to_object(f"{name} Body", collection)
    body.parent = rig
    cast(ArmatureModifier, body.modifiers.new("Armature", "ARMATURE")).object = rig
    return rig


def _add_limbs(shapes: Shapes, side: str, shell: Material, joints: Material) -> None:
    for part, sections in LIMBS.items():
        shapes.skin = f"{part}.{side}"
        shapes.form(shell, sections, x=BONES[shapes.skin].head.x, sides=12)
    for part, radius in JOINT_RADII.items():
        shapes.skin = f"{part}.{side}"
        shapes.ball(joints, BONES[shapes.skin].head, radius)
    shapes.skin = f"hand.{side}"
    shapes.form(shell, THUMB, x=BONES[shapes.skin].head.x, sides=8)
    shapes.placement = LAID_FLAT
    for part, sections in FEET.items():
        shapes.skin = f"{part}.{side}"
        shapes.form(shell, sections, x=BONES[shapes.skin].head.x, sides=12)
    shapes.placement = Matrix.Identity(4)
