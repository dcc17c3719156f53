"""Putting characters on twos or threes, while the camera stays on ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import bpy
from bpy.types import ID, Action, AnimData, FCurve, Material, NlaStrip, NlaTrack, Object, Scene

from ...blender.inputs import declared, field_named, write_inputs
from ...blender.keyframes import curves_digest, has_animation, keyed_curves, slot_curves
from ...blender.names import INDIRECT_STEP_MODIFIER, RP_STEPPED_COPY
from ...errors import UserError
from ..people.crowd import crowd_modifier
from .character_parts import character_parts, materials_of
from .library_tracks import copy_tracks, drop_copies, is_from_library, thaw_strips, why_no_copies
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


class Stepped(NamedTuple):
    parts: list[Object]
    """Those that are animated."""
    on_ones: list[Object]
    """What moves the characters and was left alone, since it is linked or moves others too."""
    kept: list[Object]
    """What moves the characters and keeps other steps, which the user gave it."""


def step_animation(scene: Scene, objects: Iterable[Object], step: int = 2) -> Stepped:
    """Hold each pose of these characters for so many frames. A step of 1 takes that off again."""
    if not 1 <= step <= MOST_FRAMES:
        raise UserError(f"A step goes from 1 to {MOST_FRAMES} frames, unlike {step}.")
    own, borrowed, shared = character_parts(scene, objects)
    linked = [each for each in borrowed if not all(block.is_editable for block in _blocks(each))]
    others = set(bpy.data.objects).difference(own)
    foreign = materials_of(others if step > 1 else filter(_direct_steps, others))
    shading = _shading_blocks(materials_of(own) - foreign)
    shaded = [each for each in own if _shading_blocks(materials_of([each]) - foreign)]
    moving = [o for o in (*own, *borrowed) if _blocks(o) or crowd_modifier(o) or o in shaded]
    given = {each: sizes for each in borrowed if (sizes := _direct_steps(each))}
    parts = [each for each in moving if each not in linked and each not in given]
    blocks = [*dict.fromkeys(block for each in parts for block in _blocks(each)), *shading]
    if step > 1:
        _check(parts, blocks)
    # Drawings begin on frame 1, as those of boil do.
    first = 1 + (min(scene.frame_start - 1, 0) // step - 1) * step
    steps = Steps(step, first, scene.render.use_motion_blur)
    editable = [each for each in blocks if each.is_editable]
    direct = {block for each in own for block in _blocks(each) if block.is_editable}
    direct.update(shading)
    for block in editable:
        _unstep(block, blocks)
    for curve in _idle_curves(direct):
        unstep_curve(curve)
        if step > 1:
            step_curve(curve, steps)
    for block in editable:
        if step > 1:
            indirect = steps._replace(name=INDIRECT_STEP_MODIFIER)
            _step(block, steps if block in direct else indirect, blocks)
        block.update_tag()
    for modifier in filter(None, map(crowd_modifier, parts)):
        if "frame_step" in declared(modifier.node_group):
            write_inputs(modifier, {"frame_step": step})
    on_ones = [each for each in (*linked, *shared) if _is_on_ones(each)]
    return Stepped(parts, on_ones, [each for each in given if given[each] != {step}])


def follow_strips() -> None:
    """After stepped strips were moved, scaled or blended."""
    blocks = [each for obj in bpy.data.objects for each in _blocks(obj) if each.is_editable]
    for block in blocks + _shading_blocks(bpy.data.materials):
        for _, strip in _strips(block):
            follow_strip(strip)


def _held(obj: Object) -> Iterator[ID]:
    return filter(None, (obj, obj.data, getattr(obj.data, "shape_keys", None)))


def _blocks(obj: Object) -> list[ID]:
    return _keyed(_held(obj))


def _shading_blocks(materials: Iterable[Material]) -> list[ID]:
    own = [each for each in materials if each.is_editable and not each.override_library]
    return _keyed([*own, *(each.node_tree for each in own)])


def _keyed(blocks: Iterable[ID]) -> list[ID]:
    moving = filter(has_animation, blocks)
    return [each for each in moving if each.animation_data.action or each.animation_data.nla_tracks]


def _is_on_ones(obj: Object) -> bool:
    for block in _blocks(obj):
        tracks = [each for each in block.animation_data.nla_tracks if not each.mute]
        timed = [[*strip.fcurves] for track in tracks for strip in track.strips if strip.action]
        if any(not _has_steps(curves) for curves in timed):
            return True
        if (curves := keyed_curves(block)) and not _has_steps(curves):
            return True
    return False


def _direct_steps(obj: Object) -> set[int]:
    """The sizes of those that it got by being selected."""
    curves = [each for block in _blocks(obj) for each in keyed_curves(block)]
    for block in _blocks(obj):
        curves += [each for _, strip in _strips(block) for each in strip.fcurves]
    last = (each for curve in curves for each in own_modifiers(curve, "STEPPED")[-1:])
    return {round(e.frame_step) for e in last if not e.name.startswith(INDIRECT_STEP_MODIFIER)}


def _has_steps(curves: list[FCurve]) -> bool:
    return any(map(own_modifiers, curves))


def _check(parts: list[Object], blocks: list[ID]) -> None:
    for block in blocks:
        if not block.is_editable:
            raise UserError(f"{block.name!r} is linked. Make a library override of it first.")
        if block.animation_data.use_tweak_mode:
            raise UserError(f"Stop tweaking the NLA strip of {block.name!r} first.")
        if reason := why_no_copies(block):
            raise UserError(reason)
    for obj in parts:
        if (crowd := crowd_modifier(obj)) and "frame_step" not in declared(crowd.node_group):
            raise UserError(f"{obj.name!r} is from an earlier release. Click Update first.")


def _step(block: ID, steps: Steps, stepped: list[ID]) -> None:
    if block.override_library:  # One that is not marked as editable would lose its new tracks.
        block.override_library.is_system_override = False
    animation = block.animation_data
    action, slot = animation.action, animation.action_slot
    if slot and (action.library or set(slot.users()) - set(stepped)):
        _play(animation, action.copy())
        animation.action.use_fake_user = False
        animation.action[RP_STEPPED_COPY] = {"action": action, "digest": curves_digest(block)}
    for curve in _curves(block):
        unstep_curve(curve)  # Two of the characters may share it.
        step_curve(curve, steps)
    copy_tracks(block)
    for track, strip in _strips(block):
        step_strip(track, strip, steps)


def _unstep(block: ID, chosen: list[ID]) -> None:
    """Push Down moves a stepped action into a strip, so the actions of played strips count too."""
    animation = block.animation_data
    played = (strip for track, strip in _strips(block) if not track.mute)
    players: list[AnimData | NlaStrip] = [animation, *played]
    for player in players:
        action, slot = player.action, player.action_slot
        if slot and not action.library and _has_steps(slot_curves(action, slot)):
            if set(slot.users()) - set(chosen):  # Another character must keep its steps.
                _play(player, action.copy())
                player.action.use_fake_user = False
            for curve in slot_curves(player.action, player.action_slot):
                unstep_curve(curve)
    for _, strip in _strips(block):
        unstep_strip(strip)
    drop_copies(block)
    thaw_strips(block)
    action = animation.action
    if animation.action_slot and RP_STEPPED_COPY in action:
        original, digest = (action[RP_STEPPED_COPY].get(key) for key in ("action", "digest"))
        del action[RP_STEPPED_COPY]
        # A copy that the user has worked in is theirs now.
        if original and digest == curves_digest(block) and action.users == 1:
            _play(animation, original)
            bpy.data.actions.remove(action)


def _idle_curves(chosen: set[ID]) -> Iterator[FCurve]:
    """The stepped curves of their stashed actions, and of unused slots that are surely theirs."""
    others = {block for each in bpy.data.objects for block in _held(each)} - chosen
    names = _slot_names(chosen) - _slot_names(others)
    for action in [each for each in bpy.data.actions if not each.library]:
        for slot in action.slots:
            users, name = set(slot.users()), (slot.target_id_type, slot.name_display)
            if users <= chosen and (users or name in names):
                yield from filter(own_modifiers, slot_curves(action, slot))


def _slot_names(blocks: set[ID]) -> set[tuple[str, str]]:
    """Those by which Blender would find them a slot. The last one used outlives a renaming."""
    animated = (each for each in blocks if getattr(each, "animation_data", None))
    last = {(each.id_type, each.animation_data.last_slot_identifier[2:]) for each in animated}
    return last | {(each.id_type, each.name) for each in blocks}


def _play(player: AnimData | NlaStrip, action: Action) -> None:
    slot, player.action = player.action_slot.identifier, action
    player.action_slot = action.slots.get(slot)


def _curves(block: ID) -> list[FCurve]:
    """Without a crowd's pace, which decides how far its people have come on every later frame."""
    crowd = crowd_modifier(block) if isinstance(block, Object) else None
    pace = crowd and field_named(crowd, "pace")[0].path_from_id("value")
    return [curve for curve in keyed_curves(block) if curve.data_path != pace]


def _strips(block: ID) -> Iterator[tuple[NlaTrack, NlaStrip]]:
    """Without a library's, whose steps could not be saved."""
    tracks = block.animation_data.nla_tracks
    for track in [each for each in tracks if not is_from_library(block, each)]:
        strips = list(track.strips)
        for strip in strips:
            strips.extend(strip.strips)
        yield from ((track, strip) for strip in strips if strip.action)
