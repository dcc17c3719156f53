"""The mannequin's bones. It stands 1.8 m tall at the origin, facing -Y, with its left along +X."""

from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ...blender.names import RP_MANNEQUIN

HEIGHT = 1.8
SIDES = {"L": 1, "R": -1}
FORWARD = Vector((0, -1, 0))
UP = Vector((0, 0, 1))
ACROSS = Vector((1, 0, 0))
# Where each finger leaves the palm, from front to back, and its length.
FINGERS = {
    "index": (-0.0295, 0.792, 0.084),
    "middle": (-0.0095, 0.789, 0.092),
    "ring": (0.0102, 0.792, 0.086),
    "little": (0.0285, 0.799, 0.07),
}
_ARM = 0.198  # from the middle of the body


class Bone(NamedTuple):
    parent: str | None
    head: Vector
    tail: Vector

    @property
    def length(self) -> float:
        return (self.tail - self.head).length


def _chain(
    parent: str | None, names: str, side: str, joints: Sequence[Sequence[float]]
) -> dict[str, Bone]:
    sided = [f"{name}.{side}" if side else name for name in names.split()]
    points = [Vector((x * SIDES.get(side, 1), y, z)) for x, y, z in joints]
    return dict(zip(sided, map(Bone, [parent, *sided], points, points[1:]), strict=True))


def _limbs(side: str) -> dict[str, Bone]:
    leg = [(0.09, y, z) for y, z in [(0, 0.95), (0, 0.515), (0, 0.085), (-0.13, 0), (-0.2, 0)]]
    arm = [(0.03, 0, 1.45), *[(_ARM, 0, z) for z in (1.425, 1.145, 0.885, 0.79)]]
    return _chain("hips", "thigh shin foot toe", side, leg) | _chain(
        "chest", "shoulder upper_arm forearm hand", side, arm
    )


def _digits(side: str) -> dict[str, Bone]:
    thumb = [(0.006, -0.014, 0.864), (0.012, -0.042, 0.83), (0.016, -0.055, 0.8)]
    thumb += [(0.018, -0.062, 0.772)]
    joints = {"thumb": [(_ARM - inwards, y, z) for inwards, y, z in thumb]}
    for name, (y, z, length) in FINGERS.items():
        joints[name] = [(_ARM, y, z - length * share) for share in (0, 0.45, 0.75, 1)]
    bones: dict[str, Bone] = {}
    for name, points in joints.items():
        bones |= _chain(f"hand.{side}", f"{name}_1 {name}_2 {name}_3", side, points)
    return bones


# Parents come before their children.
_BACK = [(0, 0, z) for z in (0.95, 1.06, 1.22, 1.5, 1.61, HEIGHT)]
BODY = _chain(None, "hips spine chest neck head", "", _BACK) | _limbs("L") | _limbs("R")
DIGITS = _digits("L") | _digits("R")
BONES = BODY | DIGITS
LEG_REACH = 0.998 * (BONES["thigh.L"].length + BONES["shin.L"].length)


def add_armature(name: str, collection: Collection) -> Object:
    armature = bpy.data.armatures.new(name)
    armature.display_type, armature[RP_MANNEQUIN] = "STICK", True
    rig = bpy.data.objects.new(name, armature)
    # Bones can be made only in Edit Mode, which needs the rig active in the view layer.
    scene = bpy.context.scene
    layer = bpy.context.view_layer
    if layer.objects.active and layer.objects.active.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    active, selected = layer.objects.active, list(layer.objects.selected)
    for each in selected:
        each.select_set(False)
    scene.collection.objects.link(rig)
    layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    body, fingers = (armature.collections.new(each) for each in ("Body", "Fingers"))
    for bone_name, bone in BONES.items():
        edit_bone = armature.edit_bones.new(bone_name)
        edit_bone.head, edit_bone.tail = bone.head, bone.tail
        (body if bone_name in BODY else fingers).assign(edit_bone)
        if bone.parent:
            edit_bone.parent = armature.edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    scene.collection.objects.unlink(rig)
    collection.objects.link(rig)
    layer.objects.active = active
    for each in selected:
        each.select_set(True)
    return rig


def applied_transform(rig: Object) -> Matrix:
    """From a figure's own space to its armature's: what Apply Transform has moved the bones by.

    It is the identity if they have been edited in any other way.
    """
    bones = rig.data.bones
    names = [name for name in BODY if name in bones]
    made = np.array([(*BODY[name].head, 1) for name in names]).reshape(-1, 4)
    found = np.array([bones[name].head_local for name in names]).reshape(-1, 3)
    fit, misses, rank, _ = np.linalg.lstsq(made, found)
    if rank < 4 or misses.sum() > found.var(axis=0).sum() * 1e-6 or np.allclose(made[:, :3], found):
        return Matrix()
    return Matrix([*fit.T.tolist(), (0, 0, 0, 1)])


def mannequin_of(obj: Object | None) -> Object | None:
    """The mannequin's armature that this object is or belongs to, if there is one."""
    while obj and not (obj.type == "ARMATURE" and RP_MANNEQUIN in obj.data):
        obj = obj.parent
    return obj
