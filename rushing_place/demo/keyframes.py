"""Writes motion as plain keyframes, one on every frame, so that a shot needs no scripts."""

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Quaternion

from .skeleton import BONES, Pose


def key_values(
    obj: Object, path: str, frames: range, values: Sequence[Any], group: str = "Object"
) -> None:
    """Animate a vector property, given its value on each frame."""
    animation = obj.animation_data or obj.animation_data_create()
    if animation.action is None:
        animation.action = bpy.data.actions.new(obj.name)
    for index, channel in enumerate(zip(*values, strict=True)):
        curve = animation.action.fcurve_ensure_for_datablock(
            obj, path, index=index, group_name=group
        )
        curve.keyframe_points.add(len(frames))
        keys = [number for key in zip(frames, channel, strict=True) for number in key]
        curve.keyframe_points.foreach_set("co", keys)
        curve.update()


def key_poses(rig: Object, frames: range, poses: Sequence[Pose]) -> None:
    assert rig.pose
    for name, bone in BONES.items():
        pose_bone = rig.pose.bones[name]
        rest = pose_bone.bone.matrix_local.to_quaternion()
        rotations: list[Quaternion] = []
        for pose in poses:
            parent = pose.turns[bone.parent] if bone.parent else Quaternion()
            rotation = (parent @ rest).inverted() @ pose.turns[name] @ rest
            if rotations:
                rotation.make_compatible(rotations[-1])
            rotations.append(rotation)
        key_values(rig, pose_bone.path_from_id("rotation_quaternion"), frames, rotations, name)
        if bone.parent is None:
            shifts = [rest.inverted() @ (pose.hips - bone.head) for pose in poses]
            key_values(rig, pose_bone.path_from_id("location"), frames, shifts, name)
