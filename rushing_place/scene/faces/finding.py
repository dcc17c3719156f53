"""Which of a character's surfaces are its face, and the ball that fits them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ...blender.rigs import rig_of
from ...errors import UserError, unknown
from .necks import Neck, find_neck
from .parts import Part, Points, head_weights, is_skinned, parts_of
from .rigs import (
    bone_holding,
    head_bone,
    heading,
    is_head_name,
    names_from,
    posing,
    upright,
)

_HAIR = re.compile(r"(?<!c)hair|bangs|髪|发|kami|haar|cheveu", re.I)
_FACE = re.compile(r"face|顔|脸", re.I)
_WITHIN = 1.65
"""Eyes, brows and teeth lie within this many radii of the head's middle."""


class Head(NamedTuple):
    holder: Object
    """The rig, or else the object that is the head."""
    bone: str
    ball: Matrix
    """From a ball of radius 1 that faces -Y to the world, as the head is posed now."""
    nose: Vector
    """In the ball's space."""
    face: list[Part]
    hair: list[Part]
    parts: list[Part]
    neck: Neck | None
    has_face_bones: bool
    """Whether other bones than its own move its skin."""


def find_head(
    objects: Sequence[Object], bone: str = "", chosen: Collection[Object] = ()
) -> Head | None:
    """The meshes are one character's. The face is looked for on the `chosen` ones, if any."""
    rig = next(filter(None, map(rig_of, objects)), None)
    if bone and (rig is None or bone not in rig.data.bones):
        raise unknown("bone", bone, rig.data.bones.keys()) if rig else UserError("There is no rig.")
    is_named = bool(bone)
    used = {group.name for obj in objects for group in obj.vertex_groups}
    used |= set(map(bone_holding, objects))
    if rig and (found := rig.data.bones.get(bone) or head_bone(rig, used)):
        holder, bone, bones = rig, found.name, names_from(rig, found)
        to_world = posing(rig, found) @ upright(rig)
        at_rest = (rig.matrix_world @ upright(rig)).inverted_safe()
    else:
        named = [obj for obj in objects if is_head_name(obj.name) or _FACE.search(obj.name)]
        if not (heads := list(chosen) or named):
            return None
        holder, bones = max(heads, key=lambda obj: obj.dimensions.length), None
        to_world = heading(holder)
        at_rest = to_world.inverted()
    parts: list[Part] = []
    for obj in objects:
        to_figure = (at_rest if is_skinned(obj) else to_world.inverted_safe()) @ obj.matrix_world
        parts += parts_of(obj, to_figure, bones)
    on_head = [each for each in parts if len(each.triangles)]
    hair = [each for each in parts if _is_hair(each, parts)]
    others = [each for each in on_head if not _is_hair(each, parts)]
    skins = [each for each in others if not each.is_card]
    skins = [each for each in skins if each.obj in (chosen or objects)]
    skins = [each for each in skins if bones or each.obj == holder]
    if not skins and is_named:
        raise UserError(f"The bone {bone!r} moves nothing that could be a face.")
    if not skins:
        return None
    skin = _skin_among(skins)
    centre, radius, nose = _ball_round(skin.triangles.reshape(-1, 3))
    face = [each for each in others if each is skin or _is_feature(each, centre, radius)]
    ball = to_world @ Matrix.Translation(centre.tolist()) @ Matrix.Scale(radius, 4)
    body = [each for each in parts if not _is_hair(each, parts)]
    if bones:
        neck = find_neck(((each.obj, each.off_head) for each in body), centre, radius)
    else:
        body = [each for each in body if not any(each is other for other in face)]
        neck = find_neck(((each.obj, each.triangles) for each in body), centre, radius)
    tip = Vector(((nose - centre) / radius).tolist())
    has_face_bones = bones is not None and _has_face_bones(skin.obj, bone, bones)
    return Head(holder, bone, ball, tip, face, hair, parts, neck, has_face_bones)


def _has_face_bones(obj: Object, bone: str, bones: set[str]) -> bool:
    return bool(head_weights(obj, {bone}).sum() < head_weights(obj, bones).sum() * 0.8)


def _is_hair(part: Part, parts: list[Part]) -> bool:
    """By its material's name, or by its object's if no other part has that material."""
    material = part.original
    is_shared = material and any(p is not part and p.original == material for p in parts)
    is_own = len(part.obj.material_slots) < 2 and not is_shared
    return bool(_HAIR.search(f"{material.name if material else ''} {part.obj.name * is_own}"))


def _skin_among(parts: list[Part]) -> Part:
    """The one that fills most of the lower middle of the head, seen from the front."""
    triangles = np.vstack([each.triangles for each in parts])
    owners = np.repeat(np.arange(len(parts)), [len(each.triangles) for each in parts])
    corners = triangles.reshape(-1, 3)
    tree = BVHTree.FromPolygons(corners.tolist(), np.arange(len(corners)).reshape(-1, 3).tolist())
    # Plaits and hoods reach far below the chin, but from behind.
    front = corners[corners[:, 1] <= np.quantile(corners[:, 1], 0.5)]
    low, size = front.min(axis=0), np.ptp(front, axis=0)
    size[1], size[2] = max(size), min(size[2], size[0])
    votes = np.zeros(len(parts))
    for x, z in np.mgrid[0.35:0.65:9j, 0.02:0.55:15j].reshape(2, -1).T:
        *_, index, _ = tree.ray_cast(Vector(low + size * (x, -0.1, z)), Vector((0, 1, 0)))
        if index is not None:
            votes[owners[index]] += 1
    return parts[int(votes.argmax())]


def _ball_round(points: Points) -> tuple[Points, float, Points]:
    """Its middle and radius, and the tip of the nose. A face may be a mask with no back."""
    low, high = points.min(axis=0), points.max(axis=0)
    (x, _, z), radius = (low + high) / 2, max(float(high[0] - low[0]) / 2, 1e-6)
    on_line = points[(np.abs(points[:, 0] - x) < radius * 0.2) & (points[:, 2] < z + radius * 0.1)]
    nose = min(on_line if len(on_line) else points, key=lambda point: point[1])
    return np.array([x, nose[1] + radius, z]), radius, nose


def _is_feature(part: Part, centre: Points, radius: float) -> bool:
    reach = np.linalg.norm(part.triangles - centre, axis=-1).max()
    return part.share > 0.9 and bool(reach < radius * _WITHIN)
