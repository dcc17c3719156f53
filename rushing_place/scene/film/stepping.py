"""Putting characters on twos or threes, while the camera stays on ones."""

from collections.abc import Iterable, Iterator

import bpy
from bpy.types import ID, FCurve, NlaStrip, NlaTrack, Object, Scene

from ...blender.inputs import declared, field_named, write_inputs
from ...blender.keyframes import curves_digest, has_animation, keyed_curves
from ...blender.names import RP_STEPPED_COPY
from ...errors import UserError
from ..people.crowd import crowd_modifier
from .stepped_curves import (
    Steps,
    follow_strip,
    own_modifiers,
    step_curve,
    step_strip,
    unstep_curve,
    unstep_strip,
)

MOST_FRAMES = 24


def step_animation(scene: Scene, objects: Iterable[Object], step: int = 2) -> list[Object]:
    """Hold each pose of these characters for so many frames. A step of 1 takes that off again.

    Returns those of their parts that are animated.
    """
    if not 1 <= step <= MOST_FRAMES:
        raise UserError(f"A step goes from 1 to {MOST_FRAMES} frames, unlike {step}.")
    parts = [each for each in _parts(scene, objects) if _blocks(each) or crowd_modifier(each)]
    blocks = list(dict.fromkeys(block for each in parts for block in _blocks(each)))
    if step > 1:
        _check(parts, blocks)
    # Drawings begin on frame 1, as those of boil do.
    first = 1 + (min(scene.frame_start - 1, 0) // step - 1) * step
    steps = Steps(step, first, scene.render.use_motion_blur)
    for block in [each for each in blocks if each.is_editable]:
        if _shares_steps(block, blocks):
            _play(block, block.animation_data.action.copy())
            block.animation_data.action.use_fake_user = False
        _unstep(block)
        if step > 1:
            _step(block, steps, blocks)
        block.update_tag()
    for modifier in filter(None, map(crowd_modifier, parts)):
        if "frame_step" in declared(modifier.node_group):
            write_inputs(modifier, {"frame_step": step})
    return parts


def follow_strips() -> None:
    """After stepped strips were moved, scaled or blended."""
    for obj in bpy.data.objects:
        for block in [each for each in _blocks(obj) if each.is_editable]:
            for _, strip in _strips(block):
                follow_strip(strip)


def _parts(scene: Scene, objects: Iterable[Object]) -> list[Object]:
    """With their rigs, all that those carry, and the empties and paths that guide them."""
    found = [*objects]
    found += [rig for each in found if (rig := _rig_of(each))]
    found += [child for each in found for child in each.children_recursive]
    filming, carrier = set(), scene.camera
    while carrier:
        filming.add(carrier)
        carrier = carrier.parent
    found += [guide for each in found for guide in _guides(each) if guide not in filming]
    return [each for each in dict.fromkeys(found) if each.type != "CAMERA"]


def _rig_of(obj: Object) -> Object | None:
    return obj.parent if obj.parent and obj.parent.type == "ARMATURE" else obj.find_armature()


def _guides(obj: Object) -> Iterator[Object]:
    for holder in (obj, *(obj.pose.bones if obj.pose else ())):
        for constraint in holder.constraints:
            targets = (getattr(constraint, name, None) for name in ("target", "pole_target"))
            yield from (each for each in targets if each and each.type in ("EMPTY", "CURVE"))


def _blocks(obj: Object) -> list[ID]:
    held = obj, obj.data, getattr(obj.data, "shape_keys", None)
    moving = [each for each in held if each and has_animation(each)]
    return [each for each in moving if each.animation_data.action or each.animation_data.nla_tracks]


def _check(parts: list[Object], blocks: list[ID]) -> None:
    for block in blocks:
        if not block.is_editable:
            raise UserError(f"{block.name!r} is linked. Make a library override of it first.")
        if block.animation_data.use_tweak_mode:
            raise UserError(f"Stop tweaking the NLA strip of {block.name!r} first.")
    for obj in parts:
        if (crowd := crowd_modifier(obj)) and "frame_step" not in declared(crowd.node_group):
            raise UserError(f"{obj.name!r} is from an earlier release. Click Update first.")


def _shares_steps(block: ID, chosen: list[ID]) -> bool:
    """With a character that was not chosen, and so must keep them."""
    slot = block.animation_data.action_slot
    is_shared = slot and not slot.id_data.library and set(slot.users()) - set(chosen)
    return bool(is_shared) and any(map(own_modifiers, keyed_curves(block)))


def _step(block: ID, steps: Steps, stepped: list[ID]) -> None:
    animation = block.animation_data
    action, slot = animation.action, animation.action_slot
    if slot and (action.library or set(slot.users()) - set(stepped)):
        _play(block, action.copy())
        animation.action.use_fake_user = False
        animation.action[RP_STEPPED_COPY] = {"action": action, "digest": curves_digest(block)}
    for curve in _curves(block):
        unstep_curve(curve)  # Two of the characters may share it.
        step_curve(curve, steps)
    for track, strip in _strips(block):
        step_strip(track, strip, steps)


def _unstep(block: ID) -> None:
    animation = block.animation_data
    action, slot = animation.action, animation.action_slot
    for curve in _curves(block) if slot and not action.library else ():
        unstep_curve(curve)
    for _, strip in _strips(block):
        unstep_strip(strip)
    if slot and RP_STEPPED_COPY in action:
        original, digest = (action[RP_STEPPED_COPY].get(key) for key in ("action", "digest"))
        del action[RP_STEPPED_COPY]
        # A copy that the user has worked in is theirs now.
        if original and digest == curves_digest(block) and action.users == 1:
            _play(block, original)
            bpy.data.actions.remove(action)


def _play(block: ID, action: bpy.types.Action) -> None:
    animation = block.animation_data
    slot, animation.action = animation.action_slot.identifier, action
    animation.action_slot = action.slots.get(slot)


def _curves(block: ID) -> list[FCurve]:
    """Without a crowd's pace, which decides how far its people have come on every later frame."""
    crowd = crowd_modifier(block) if isinstance(block, Object) else None
    pace = crowd and field_named(crowd, "pace")[0].path_from_id("value")
    return [curve for curve in keyed_curves(block) if curve.data_path != pace]


def _strips(block: ID) -> Iterator[tuple[NlaTrack, NlaStrip]]:
    for track in block.animation_data.nla_tracks:
        strips = list(track.strips)
        for strip in strips:
            strips.extend(strip.strips)
        yield from ((track, strip) for strip in strips if strip.action)
