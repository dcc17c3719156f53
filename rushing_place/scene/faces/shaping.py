"""The empty that stands for a head, and the modifier by which materials learn of it."""

from collections.abc import Iterable

import bpy
import numpy as np
from bpy.types import Bone, Object
from mathutils import Matrix

from ...blender import originals
from ...blender.inputs import field_named, take_from_attribute, write_inputs
from ...blender.names import RP_HEAD, RP_HEAD_REST
from ...blender.objects import with_children
from ...blender.rigs import rig_of
from ..library import key_of, modifier_with, modifiers_with, node_group
from ..surfaces.shading import material_keys, styled_node
from .finding import Head, find_head
from .parts import Part

KEY, _FEATURE = "head_shape", "head"
_CLEAR_OF_HEAD, _BODY_GAP = 3, 0.35
"""In radii of the head: what is nearer casts no true shadow on face and hair, and on the body."""


def ball_of(obj: Object) -> Object | None:
    modifier = modifier_with(obj, KEY)
    return getattr(*field_named(modifier, "head")) if modifier else None


def shape_head(head: Head, objects: Iterable[Object]) -> Object:
    """Give these objects the modifier. A ball that the character has already is kept."""
    balls = filter(None, (ball_of(each.obj) for each in head.parts))
    own = (each for each in balls if (each.parent, each.parent_bone) == (head.holder, head.bone))
    ball = next(own, None) or _new_ball(head)
    for obj in objects:
        face = [each for each in head.face if each.obj == obj]
        is_whole = all(each.share > 0.99 for each in face)
        is_alone = len(face) == sum(each.obj == obj for each in head.parts) and is_whole
        steps = head.neck.steps if head.neck and head.neck.obj == obj else 0
        modifier = modifier_with(obj, KEY) or obj.modifiers.new("Head Shape", "NODES")
        modifier.node_group = node_group(KEY)
        modifier.show_group_selector = modifier.show_expanded = False
        values = {"head": ball, "nose": list(head.nose[:]), "face": float(bool(face))}
        take_from_attribute(modifier, "face", "")
        values["whole_ball"] = not is_whole and head.has_face_bones
        write_inputs(modifier, values | {"only_face": is_alone, "neck": steps})
        if not is_whole and (head.has_face_bones or head.bone in obj.vertex_groups):
            take_from_attribute(modifier, "face", head.bone)
        if is_alone:
            originals.hold(obj, _FEATURE, {"visible_raycast": False})
        else:
            originals.release(obj, _FEATURE, only={"visible_raycast"})
        if face or steps:
            hold_shadow_gap(obj, head)
    drop_idle_balls()
    return ball


def hold_shadow_gap(obj: Object, head: Head) -> None:
    """Make toon and cel ignore what casts from near by, until the object loses cel."""
    shaped = [head.neck and head.neck.obj, *(each.obj for each in head.face)]
    is_hair = sum(p.obj == obj for p in head.hair) == sum(p.obj == obj for p in head.parts)
    distance = head.ball.median_scale * (_CLEAR_OF_HEAD if is_hair or obj in shaped else _BODY_GAP)
    scale = max(*map(abs, obj.matrix_world.to_scale()[:]), 1e-9)
    settings = {
        "shadow_terminator_normal_offset": float(np.float32(distance / scale)),
        "shadow_terminator_geometry_offset": 1000.0,  # The offset is then whole at any angle.
    }
    originals.hold(obj, _FEATURE, settings)


def follow_faces(objects: Iterable[Object]) -> None:
    """Objects that were given `cel-face` get a head, and those that lost all cel lose theirs."""
    lacking: dict[Object, list[Object]] = {}
    for obj in [each for each in objects if each.type == "MESH"]:
        keys = material_keys(obj)
        if "cel_face" in keys and not _has_face(obj):
            lacking.setdefault(rig_of(obj) or obj, []).append(obj)
        elif not keys & {"cel", "cel_face"}:
            unshape_head(obj)
    if lacking:
        bpy.context.view_layer.update()
    for holder, faces in lacking.items():
        family = [each for each in with_children([holder, *faces]) if each.type == "MESH"]
        if head := find_head(family, chosen=faces) or find_head(family):
            chosen = [each for each in head.parts if each.obj in faces and len(each.triangles)]
            shape_head(head._replace(face=[each for each in chosen if _is_face(each)]), faces)


def unshape_head(obj: Object) -> None:
    for modifier in modifiers_with(obj, KEY):
        if not (obj.override_library and modifier.is_override_data):
            obj.modifiers.remove(modifier)
        drop_idle_balls()
    originals.release(obj, _FEATURE)


def _has_face(obj: Object) -> bool:
    """Hair has the ball too, for its shine, but is not shaded by it."""
    modifier = modifier_with(obj, KEY)
    return bool(modifier and ball_of(obj) and getattr(*field_named(modifier, "face")))


def _is_face(part: Part) -> bool:
    node = styled_node(part.slot.material) if part.slot else None
    return node is not None and key_of(node.node_tree) == "cel_face"


def _new_ball(head: Head) -> Object:
    ball, holder = bpy.data.objects.new(f"{head.holder.name} Head Ball", None), head.holder
    ball[RP_HEAD], ball.empty_display_type, ball.parent = True, "SPHERE", holder
    if head.bone:
        ball.parent_type, ball.parent_bone = "BONE", head.bone
    fit_ball(ball, head)
    own = [each for each in holder.users_collection if each.is_editable]
    own = [each for each in own if not each.override_library]
    (own[0] if own else bpy.context.scene.collection).objects.link(ball)
    return ball


def fit_ball(ball: Object, head: Head) -> None:
    holder = head.holder
    hung_from = holder.matrix_world
    if head.bone:
        ball[RP_HEAD_REST] = _rest_of(bone := holder.data.bones[head.bone])
        # Blender hangs a child from the bone's tail.
        tail = Matrix.Translation((0, bone.length, 0))
        hung_from = hung_from @ holder.pose.bones[head.bone].matrix @ tail
    ball.matrix_basis = Matrix()
    ball.matrix_parent_inverse = hung_from.inverted_safe() @ head.ball


def is_thrown_off(ball: Object) -> bool:
    """Whether its bone's rest pose has changed. Apply Transform loses what hangs from bones."""
    rig = ball.parent
    if RP_HEAD_REST not in ball or not (rig and rig.type == "ARMATURE") or rig.mode == "EDIT":
        return False
    bone = rig.data.bones.get(ball.parent_bone)
    return bool(bone) and not np.allclose(ball[RP_HEAD_REST], _rest_of(bone), rtol=1e-3, atol=1e-4)


def _rest_of(bone: Bone) -> list[float]:
    return [*bone.head_local, *bone.tail_local, *(row[0] for row in bone.matrix_local.to_3x3())]


def drop_idle_balls() -> None:
    used = set(map(ball_of, bpy.data.objects))
    balls = [each for each in bpy.data.objects if RP_HEAD in each and each.is_editable]
    bpy.data.batch_remove([each for each in balls if each not in used and not each.children])
