"""A rig's head bone, and the way that its character faces."""

import re
from math import atan2

import numpy as np
from bpy.types import Bone, Object
from mathutils import Matrix, Vector

_HEAD = re.compile(r"head(?!band|ribbon|set|phone)|頭|头|kopf|t[eê]te|cabeza|spine\.006", re.I)
_LEFT = re.compile(r"left|左|(^|[._ -])l($|[._ -])", re.I)
_RIGHT = re.compile(r"right|右|(^|[._ -])r($|[._ -])", re.I)


def bone_holding(obj: Object) -> str:
    """The name of the bone that it, or a parent of it, hangs from."""
    if obj.parent_type == "BONE":
        return obj.parent_bone
    return bone_holding(obj.parent) if obj.parent else ""


def is_head_name(name: str) -> bool:
    return bool(_HEAD.search(name))


def head_bone(rig: Object, used: set[str]) -> Bone | None:
    """The head that is nearest the root, among the bones that move something. `used` has those."""
    named = [bone for bone in rig.data.bones if is_head_name(bone.name)]
    moving = [bone for bone in named if used & names_from(rig, bone)]
    return min(
        moving, key=lambda bone: (bone.name not in used, len(bone.parent_recursive)), default=None
    )


def names_from(rig: Object, bone: Bone) -> set[str]:
    """The bones that it carries. Rigify keeps several chains, which copy one another."""
    copying = [
        (each.name, constraint.subtarget)
        for each in rig.pose.bones
        for constraint in each.constraints
        if constraint.type == "COPY_TRANSFORMS" and constraint.target == rig
        if constraint.influence == 1 and constraint.subtarget in rig.data.bones
    ]
    found: set[str] = set()
    due = {bone.name, *(source for name, source in copying if name == bone.name)}
    while due:
        tops = [rig.data.bones[name] for name in due]
        found |= {each.name for top in tops for each in (top, *top.children_recursive)}
        due = {name for name, source in copying if source in found} - found
    return found


def posing(rig: Object, bone: Bone) -> Matrix:
    """From the rig's space at rest to the world, for what that bone carries."""
    return rig.matrix_world @ rig.pose.bones[bone.name].matrix @ bone.matrix_local.inverted()


def upright(rig: Object) -> Matrix:
    """Turns a figure that stands along Z and faces -Y into the rig's space at rest."""
    to_rig = rig.matrix_world.to_3x3().inverted_safe()
    up = _nearest_axis(to_rig @ Vector((0, 0, 1)))
    left, right = (
        [bone.head_local[:] for bone in rig.data.bones if side.search(bone.name)]
        for side in (_LEFT, _RIGHT)
    )
    across = Vector(np.mean(left, 0) - np.mean(right, 0)) if left and right else Vector()
    for guess in (across, Vector((1, 0, 0)), Vector((0, 1, 0))):
        if (level := guess - guess.project(up)).length > 1e-6:
            break
    side = _nearest_axis(level)
    return Matrix((side[:], up.cross(side)[:], up[:])).transposed().to_4x4()


def heading(obj: Object) -> Matrix:
    """How far it is turned about the world's Z, mirrored or not."""
    side = obj.matrix_world.to_3x3() @ Vector((-1 if obj.matrix_world.is_negative else 1, 0, 0))
    return Matrix.Rotation(atan2(side.y, side.x), 4, "Z")


def _nearest_axis(direction: Vector) -> Vector:
    parts = np.array(direction[:])
    return Vector(np.sign(parts) * (np.arange(3) == np.abs(parts).argmax()))
