"""Giving a duplicated character a head ball of its own, and keeping each ball on its head."""

from collections.abc import Collection
from contextlib import suppress

import bpy
from bpy.types import Object

from ...blender.inputs import write_inputs
from ...blender.names import RP_CHARACTER, RP_HEAD
from ...blender.rigs import rig_of
from ...errors import UserError
from ..faces.finding import find_head
from ..faces.shaping import KEY, ball_of, fit_ball, hold_shadow_gap, is_thrown_off
from ..library import modifiers_with


def give_own_balls(added: Collection[Object]) -> bool:
    """To the copies that came without theirs. Returns whether there were any."""
    has_given = False
    sharing: dict[Object, list[Object]] = {}
    for obj in [each for each in added if each.is_editable and not each.override_library]:
        if (ball := ball_of(obj)) and RP_HEAD in ball and ball.parent and ball not in added:
            sharing.setdefault(ball, []).append(obj)
    for ball, objects in sharing.items():
        holders = {obj: _holder_for(obj, ball.parent, objects) for obj in objects}
        bare = [each for each in holders.values() if each in added and each != ball.parent]
        for holder in dict.fromkeys(filter(None, bare)):
            has_given = True
            own = ball.copy()
            own.name, own.parent = f"{holder.name} Head Ball", holder
            # A new parent resets these.
            own.parent_type, own.parent_bone = ball.parent_type, ball.parent_bone
            own.matrix_parent_inverse = ball.matrix_parent_inverse
            for collection in holder.users_collection:
                collection.objects.link(own)
            for obj in [each for each in objects if holders[each] == holder]:
                write_inputs(modifiers_with(obj, KEY)[0], {"head": own})
    return has_given


def refit_balls() -> None:
    """Those that a change of their rig's rest pose has thrown off."""
    for ball in [each for each in bpy.data.objects if each.is_editable and is_thrown_off(each)]:
        bpy.context.view_layer.update()
        meshes = [each for each in bpy.data.objects if each.type == "MESH"]
        family = [each for each in meshes if rig_of(each) == ball.parent]
        shaped = [each for each in family if ball_of(each) == ball]
        with suppress(UserError):  # The face has gone.
            if head := find_head(family, ball.parent_bone, shaped):
                fit_ball(ball, head)
                for obj in [each for each in family if each in shaped or RP_CHARACTER in each]:
                    hold_shadow_gap(obj, head)


def _holder_for(obj: Object, first: Object, copies: list[Object]) -> Object | None:
    """The copy of the rig or, with none, of the head."""
    if first.type == "ARMATURE":
        return rig_of(obj)
    return next((each for each in copies if _likeness(each) == _likeness(first)), None)


def _likeness(obj: Object) -> object:
    return len(getattr(obj.data, "vertices", ())), [slot.material for slot in obj.material_slots]
