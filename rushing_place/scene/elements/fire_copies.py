"""Giving a fire that was duplicated without its lamp a copy of that lamp."""

from collections.abc import Collection

import bpy
from bpy.types import Object

from ...blender.names import RP_FIRE_NUMBER
from ..lighting.lamps import chosen_lamps
from .fire import choose_firelight, is_firelight, lamp_of, number_fires


def light_copies(added: Collection[Object]) -> bool:
    """Returns whether anything changed.

    A copy is told by its number, which it loses here. So a lamp that is deleted later stays away,
    even when undo hands the same fire over again.
    """
    fires = [each for each in bpy.data.objects if RP_FIRE_NUMBER in each]
    fires.sort(key=lambda each: each.session_uid)
    # Make Instances Real copies the lamp too, but not as the fire's child.
    loose = {each.data for each in added if is_firelight(each) and not each.parent}
    for fire in [each for each in fires if each in added and each.is_editable]:
        # Just after a scene's Full Copy, a fire of the other scene still has the same number.
        twins = (each for each in fires if each[RP_FIRE_NUMBER] == fire[RP_FIRE_NUMBER])
        source = next((each for each in twins if {*each.users_scene} & {*fire.users_scene}), fire)
        if not (fire.override_library or lamp_of(fire)):
            for lamp in filter(is_firelight, source.children):
                if lamp.data not in loose:
                    _copy_lamp(lamp, fire)
    return number_fires()


def _copy_lamp(lamp: Object, fire: Object) -> None:
    # A deleted lamp stays in the file, in no scene, for as long as something refers to it.
    if not (scenes := set(lamp.users_scene) & set(fire.users_scene)):
        return
    own = lamp.copy()
    own.data, own.parent = lamp.data.copy(), fire
    own.matrix_parent_inverse = lamp.matrix_parent_inverse  # A new parent resets it.
    for collection in fire.users_collection:
        collection.objects.link(own)
    copies = {lamp: own, lamp.data: own.data, lamp.parent: fire}
    for block in [each for each in (own, own.data) if each.animation_data]:
        variables = (v for curve in block.animation_data.drivers for v in curve.driver.variables)
        for target in (target for each in variables for target in each.targets):
            if target.id in copies:
                target.id = copies[target.id]
    for scene in [each for each in scenes if lamp in chosen_lamps(each)]:
        choose_firelight(scene, own)
