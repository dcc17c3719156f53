"""Writes motion as plain keyframes, so that a shot needs no scripts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import bpy
import numpy as np
from bpy.types import ID, Action, Modifier, Object, PoseBone
from bpy_extras.anim_utils import action_get_channelbag_for_slot
from mathutils import Euler, Matrix, Vector

from ...blender.inputs import field_named
from ...blender.names import RP_CYCLE
from ...errors import UserError
from .gait import ease
from .pose import Pose
from .skeleton import BONES, applied_transform

_LINEAR = 1  # as `foreach_set` numbers a keyframe's interpolation


def key_values(
    owner: ID,
    path: str,
    frames: Sequence[float],
    values: Sequence[Sequence[float] | Vector | Euler],
    group: str = "Object",
) -> None:
    """Key a vector property with a value for each frame. Keys before and after those are kept."""
    animation = owner.animation_data or owner.animation_data_create()
    if animation.action is None:
        animation.action = bpy.data.actions.new(owner.name)
    for index, channel in enumerate(np.array(values).T):
        curve = animation.action.fcurve_ensure_for_datablock(
            owner, path, index=index, group_name=group
        )
        points = curve.keyframe_points
        for point in reversed(points[:]):
            if frames[0] <= point.co.x <= frames[-1]:
                points.remove(point, fast=True)
        # A value that holds needs a key only at each end.
        changes = np.abs(np.diff(channel, prepend=np.inf, append=np.inf)) > 1e-7
        keys = np.column_stack([frames, channel])[changes[:-1] | changes[1:]]
        kept = [point.co[:] for point in points]
        points.add(len(keys))
        points.foreach_set("co", np.array([*kept, *keys], np.float32).ravel())
        modes = np.empty(len(points), np.int32)
        points.foreach_get("interpolation", modes)
        modes[len(kept) :] = _LINEAR
        points.foreach_set("interpolation", modes)
        curve.update()


def key_input(modifier: Modifier, name: str, values: Mapping[int, float]) -> None:
    """Key one input of a geometry-nodes modifier with a value on each of these frames."""
    owner, field = field_named(modifier, name)
    for frame, value in values.items():
        setattr(owner, field, value)
        modifier.id_data.keyframe_insert(owner.path_from_id(field), frame=frame)


def start_action(rig: Object, title: str) -> Action:
    """Give a figure a copy of its action without the bones' keys. The old one stays in the file."""
    check_bones(rig)
    animation = rig.animation_data or rig.animation_data_create()
    if old := animation.action:
        old.use_fake_user = True
    action = animation.action = old.copy() if old else bpy.data.actions.new(title)
    action.name, action.use_fake_user = f"{rig.name} {title}", False
    action.pop(RP_CYCLE, None)
    drop_keys(rig, ("pose.bones",))
    return action


def drop_keys(rig: Object, starts: tuple[str, ...]) -> None:
    """Those of its action whose paths start so."""
    animation = rig.animation_data
    if bag := action_get_channelbag_for_slot(animation.action, animation.action_slot):
        for curve in [each for each in bag.fcurves if each.data_path.startswith(starts)]:
            bag.fcurves.remove(curve)


def leave_cycle(rig: Object) -> None:
    """If the figure is on a looping action, start a new one: keys added to it would loop too."""
    if rig.animation_data and RP_CYCLE in (rig.animation_data.action or ()):
        start_action(rig, "Poses")


def key_poses(rig: Object, poses: Mapping[int, Pose]) -> None:
    """Key a pose on each of these frames, and ease from each to the next on those between."""
    check_bones(rig)
    leave_cycle(rig)
    ordered = sorted(poses.items())
    every = dict(ordered[:1])
    for (start, first), (end, second) in pairwise(ordered):
        every |= {at: first.blend(second, ease(at, start, end)) for at in range(start + 1, end)}
        every[end] = second
    applied = applied_transform(rig)
    for name in BONES if every else ():
        bone = rig.pose.bones[name]
        bone.rotation_mode = "QUATERNION"
        rotations = _rotations(bone, list(every.values()), applied)
        key_values(rig, bone.path_from_id("rotation_quaternion"), list(every), rotations, name)
        if name == "hips":
            shifts = [_shift(bone, pose, applied) for pose in every.values()]
            key_values(rig, bone.path_from_id("location"), list(every), shifts, name)


def set_pose(rig: Object, pose: Pose) -> None:
    """Pose a figure that has no keys."""
    check_bones(rig)
    applied = applied_transform(rig)
    for name in BONES:
        bone = rig.pose.bones[name]
        bone.rotation_mode = "QUATERNION"
        bone.rotation_quaternion = _rotations(bone, [pose], applied)[0]
    rig.pose.bones["hips"].location = _shift(rig.pose.bones["hips"], pose, applied)


def check_bones(rig: Object) -> None:
    if missing := [name for name in BONES if not rig.pose or name not in rig.pose.bones]:
        raise UserError(f"{rig.name!r} is not a whole mannequin: it has no bone {missing[0]!r}.")


def _rotations(bone: PoseBone, poses: list[Pose], applied: Matrix) -> list[tuple[float, ...]]:
    rest, name = (applied.inverted() @ bone.bone.matrix_local).to_quaternion(), bone.name
    undo = rest.inverted()
    rotations = [undo @ pose.own_turn(name) @ rest for pose in poses]
    for before, rotation in pairwise([bone.rotation_quaternion, *rotations]):
        if rotation.dot(before) < 0:
            rotation.negate()
    return [rotation[:] for rotation in rotations]


def _shift(hips: PoseBone, pose: Pose, applied: Matrix) -> tuple[float, ...]:
    return (hips.bone.matrix_local.inverted() @ applied @ pose.hips)[:]
