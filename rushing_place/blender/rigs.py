"""Finding the rig that an object belongs to, and a bone that tells where its character is."""

import numpy as np
from bpy.types import Object, PoseBone

from .arrays import read_array


def rig_of(obj: Object) -> Object | None:
    """Itself if it is an armature, or else the one that bends it or that it hangs from."""
    if obj.type == "ARMATURE":
        return obj
    skins = (each.object for each in obj.modifiers if each.type == "ARMATURE")
    return next(filter(None, skins), None) or (rig_of(obj.parent) if obj.parent else None)


def body_of(obj: Object) -> tuple[Object, str]:
    """An object, and its bone or "", that goes wherever the middle of this one does.

    A walk may move the bones, and leave the rig and the meshes that it bends where they are.
    """
    rig = obj if obj.type == "ARMATURE" else obj.find_armature()
    if not (rig and rig.pose and (bones := moving_bones(rig))):
        return obj, ""
    points = heads = np.array([each.bone.head_local for each in bones])
    if obj.type == "MESH" and obj.data.vertices:
        to_rig = np.array(rig.matrix_world.inverted_safe() @ obj.matrix_world)
        points = read_array(obj.data.vertices, "co", 3) @ to_rig[:3, :3].T + to_rig[:3, 3]
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return rig, bones[int(np.linalg.norm(heads - middle, axis=1).argmin())].name


def moving_bones(rig: Object) -> list[PoseBone]:
    return [each for each in rig.pose.bones if each.bone.use_deform] or list(rig.pose.bones)
