"""The mannequin's shape: a trunk that bends, and rigid limbs on flush ball joints."""

from bpy.types import Material
from mathutils import Matrix, Vector

from .gait import ease
from .shapes import Section, Shapes
from .skeleton import BONES, DIGITS, SIDES

# fmt: off
_TRUNK: list[Section] = [
    (0.855, 0.004, 0.01, 0.01), (0.856, 0.04, 0.055, 0.012), (0.9, 0.1, 0.098, 0.016),
    (0.97, 0.164, 0.11, 0.014), (1.04, 0.146, 0.094, 0.002), (1.12, 0.118, 0.082, -0.008),
    (1.22, 0.136, 0.098, -0.008), (1.33, 0.163, 0.122, -0.012), (1.4, 0.176, 0.11, 0),
    (1.45, 0.222, 0.078, 0.004), (1.482, 0.19, 0.06, 0.008), (1.516, 0.066, 0.054, 0.012),
    (1.55, 0.045, 0.048, 0.006), (1.61, 0.043, 0.048, -0.002), (1.66, 0.044, 0.048, -0.002),
]
_HEAD: list[Section] = [
    (1.566, 0.003, 0.003, -0.07), (1.566, 0.026, 0.026, -0.067), (1.592, 0.054, 0.062, -0.042),
    (1.64, 0.07, 0.088, -0.021), (1.7, 0.08, 0.105, -0.007), (1.757, 0.076, 0.097, -0.003),
    (1.794, 0.046, 0.06, 0), (1.802, 0.015, 0.02, 0), (1.802, 0.002, 0.003, 0),
]
_LIMBS: dict[str, list[Section]] = {
    "thigh": [(0.515, 0.049, 0.05, 0), (0.57, 0.052, 0.056, -0.002), (0.68, 0.069, 0.076, -0.008),
              (0.82, 0.083, 0.092, -0.004), (0.91, 0.081, 0.086, 0), (0.95, 0.076, 0.077, 0)],
    "shin": [(0.085, 0.03, 0.031, 0), (0.15, 0.026, 0.031, 0.002), (0.25, 0.038, 0.042, 0.007),
             (0.38, 0.06, 0.066, 0.017), (0.47, 0.047, 0.05, 0.003), (0.515, 0.049, 0.05, 0)],
    "upper_arm": [(1.145, 0.034, 0.035, 0), (1.19, 0.035, 0.039, 0), (1.27, 0.043, 0.051, 0),
                  (1.34, 0.044, 0.049, 0), (1.39, 0.053, 0.056, 0), (1.425, 0.051, 0.052, 0)],
    "forearm": [(0.885, 0.019, 0.022, 0), (0.93, 0.019, 0.025, 0), (1.01, 0.031, 0.035, 0),
                (1.085, 0.04, 0.043, 0), (1.145, 0.034, 0.035, 0)],
}
_PALM: list[Section] = [
    (0.783, 0.003, 0.02, -0.003), (0.784, 0.011, 0.038, -0.001), (0.81, 0.014, 0.04, 0),
    (0.85, 0.018, 0.034, 0), (0.872, 0.016, 0.022, 0), (0.885, 0.016, 0.019, 0),
]
# Feet lie flat, so their sections run from heel to toe: distance forwards, half width, half
# height, and the height of the centre.
_FEET: dict[str, list[Section]] = {
    "foot": [(-0.06, 0.004, 0.004, 0.026), (-0.06, 0.022, 0.024, 0.026),
             (-0.035, 0.033, 0.042, 0.042), (0.015, 0.035, 0.052, 0.052),
             (0.07, 0.042, 0.029, 0.029), (0.12, 0.046, 0.02, 0.02), (0.142, 0.04, 0.014, 0.016)],
    "toe": [(0.105, 0.036, 0.014, 0.018), (0.13, 0.047, 0.02, 0.02), (0.18, 0.039, 0.015, 0.015),
            (0.21, 0.018, 0.008, 0.01), (0.211, 0.003, 0.002, 0.01)],
}
_BALLS = {"thigh": 0.078, "shin": 0.0505, "foot": 0.032, "upper_arm": 0.0525, "forearm": 0.0355,
          "hand": 0.0215}
# fmt: on
_FINGER_RADII = (0.0106, 0.0094, 0.0084, 0.0072)
_THUMB_RADII = (0.017, 0.0128, 0.0106, 0.0086)
_LAID_FLAT = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))


def add_body(shapes: Shapes, shell: Material, joints: Material) -> None:
    shapes.skin = trunk_weights
    shapes.form(shell, _TRUNK, sides=32, squareness=0.2)
    shapes.skin = "head"
    shapes.form(shell, _HEAD, sides=32)
    for side in SIDES:
        for part, sections in _LIMBS.items():
            shapes.skin = f"{part}.{side}"
            shapes.form(shell, sections, x=BONES[shapes.skin].head.x, sides=20)
        for part, radius in _BALLS.items():
            shapes.skin = f"{part}.{side}"
            shapes.ball(joints, BONES[shapes.skin].head, radius)
        shapes.skin = f"hand.{side}"
        shapes.form(shell, _PALM, x=BONES[shapes.skin].head.x, sides=20, squareness=0.6)
        shapes.placement = _LAID_FLAT
        for part, sections in _FEET.items():
            shapes.skin = f"{part}.{side}"
            shapes.form(shell, sections, x=BONES[shapes.skin].head.x, squareness=0.6)
        shapes.placement = Matrix.Identity(4)
    for name, bone in DIGITS.items():
        radii = _THUMB_RADII if name.startswith("thumb") else _FINGER_RADII
        joint = int(name[-3])
        tip = bone.tail.lerp(bone.head, 0.3 if joint == 3 else 0)
        shapes.skin = name
        shapes.capsule(shell, bone.head, tip, radii[joint - 1], radii[joint], sides=10)


def trunk_weights(point: Vector) -> dict[str, float]:
    """For the trunk, and for whatever is worn on it."""
    spine, chest = ease(point.z, 0.98, 1.14), ease(point.z, 1.14, 1.32)
    neck = ease(point.z, 1.49, 1.56) * (1 - ease(abs(point.x), 0.07, 0.13))
    head = neck * ease(point.z, 1.58, 1.64)
    shoulder = (1 - neck) * ease(abs(point.x), 0.06, 0.18) * ease(point.z, 1.32, 1.43)
    return {
        "hips": 1 - spine,
        "spine": spine - chest,
        "chest": chest - neck - shoulder,
        "shoulder.L" if point.x > 0 else "shoulder.R": shoulder,
        "neck": neck - head,
        "head": head,
    }
