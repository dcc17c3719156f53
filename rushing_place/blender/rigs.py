"""Finding the rig that an object belongs to, and a bone that tells where its character is."""

from bpy.types import Object, PoseBone
from mathutils import Vector


def character_of(obj: Object) -> Object:
    """The armature that an object belongs to, or else the object itself."""
    owner: Object | None = obj
    while owner and owner.type != "ARMATURE":
        owner = owner.parent
    return owner or obj.find_armature() or obj


def body_of(obj: Object) -> tuple[Object, str]:
    """An object, and its bone or "", that goes wherever this one does.

    A walk may move the bones, and leave the rig and the meshes that it bends where they are.
    """
    rig = obj if obj.type == "ARMATURE" else obj.find_armature()
    if not (rig and rig.pose and (bones := moving_bones(rig))):
        return obj, ""
    middle = sum((each.bone.head_local for each in bones), Vector()) / len(bones)
    return rig, min(bones, key=lambda each: (each.bone.head_local - middle).length).name


def moving_bones(rig: Object) -> list[PoseBone]:
    return [each for each in rig.pose.bones if each.bone.use_deform] or list(rig.pose.bones)
