"""The mannequin's bones. It stands 1.8 m tall at the origin, facing -Y, with its left along +X."""

from dataclasses import dataclass
from typing import NamedTuple

import bpy
from bpy.types import Collection, Object
from mathutils import Quaternion, Vector

SIDES = {"L": 1, "R": -1}


class Bone(NamedTuple):
    parent: str | None
    head: Vector
    tail: Vector

    @property
    def length(self) -> float:
        return (self.tail - self.head).length


def _chain(
    parent: str | None, names: list[str], x: float, joints: list[tuple[float, float]]
) -> dict[str, Bone]:
    points = [Vector((x, y, z)) for y, z in joints]
    return dict(zip(names, map(Bone, [parent, *names], points, points[1:]), strict=True))


# Parents come before their children.
BONES = _chain(
    None, ["hips", "chest", "neck", "head"], 0, [(0, z) for z in (0.95, 1.11, 1.5, 1.6, 1.8)]
)
for _side, _sign in SIDES.items():
    BONES |= _chain(
        "hips",
        [f"{part}.{_side}" for part in ("thigh", "shin", "foot", "toe")],
        0.09 * _sign,
        [(0, 0.95), (0, 0.515), (0, 0.085), (-0.13, 0.0), (-0.2, 0.0)],
    )
    BONES |= _chain(
        "chest",
        [f"{part}.{_side}" for part in ("upper_arm", "forearm", "hand")],
        0.205 * _sign,
        [(0, 1.44), (0, 1.145), (0, 0.885), (0, 0.71)],
    )


@dataclass
class Pose:
    """Where the hips are, and each bone's turn from rest, all in the armature's own space."""

    hips: Vector
    turns: dict[str, Quaternion]

    def joint(self, name: str) -> Vector:
        """Where a bone's head is. Only its ancestors need to have been posed."""
        bone = BONES[name]
        if bone.parent is None:
            return self.hips
        offset = bone.head - BONES[bone.parent].head
        return self.joint(bone.parent) + self.turns[bone.parent] @ offset


def add_armature(name: str, collection: Collection) -> Object:
    armature = bpy.data.armatures.new(name)
    armature.display_type = "STICK"
    rig = bpy.data.objects.new(name, armature)
    collection.objects.link(rig)
    assert bpy.context.view_layer
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone_name, bone in BONES.items():
        edit_bone = armature.edit_bones.new(bone_name)
        edit_bone.head, edit_bone.tail = bone.head, bone.tail
        if bone.parent:
            edit_bone.parent = armature.edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.select_set(False)
    return rig
