"""Which objects need marks on their faces, and keeping a modifier on just those."""

import bpy
from bpy.types import Modifier, Object

from ...blender.inputs import declared, field_named
from ...blender.keyframes import all_curves
from ...blender.objects import with_instanced
from ..library import modifier_with, modifiers_with
from .casters import casters_by_scene, has_surface, is_locked
from .mark_groups import KEY, Groups, drop_unused_groups
from .openings import Openings, fill_openings
from .shells import drop_unused_material
from .small_copies import drop_unused_copies
from .stand_ins import keep_stand_ins
from .table import Table


def keep_marks() -> bool:
    """In the whole file. What is right already is not touched. Returns whether anything was."""
    scenes, lined, table, groups = casters_by_scene(), _lined(), Table(), Groups()
    casters = {obj for objects in scenes.values() for obj in objects}
    is_changed = False
    for obj in filter(_can_be_marked, bpy.data.objects):
        wanted = table.marks_of(obj, obj in casters, lined.get(obj))
        if wanted is None:
            is_changed |= _unmark(obj)
            continue
        modifier, group = modifier_with(obj, KEY), groups.marking(wanted)
        if not modifier or modifier.node_group != group:
            (modifier or _new_modifier(obj)).node_group = group
            is_changed = True
    is_changed |= keep_stand_ins(scenes, table, groups)
    is_changed |= fill_openings(table.openings)
    if is_changed:
        drop_unused_groups()
        drop_unused_copies()
        drop_unused_material()
    return is_changed


def drop_marks() -> None:
    for obj in filter(_can_be_marked, bpy.data.objects):
        _unmark(obj)
    keep_stand_ins([], Table(), Groups())
    fill_openings(Openings())


def _lined() -> dict[Object, bool]:
    """The objects that an outline is drawn round, and whether it takes their colour."""
    found: dict[Object, bool] = {}
    for obj in bpy.data.objects:
        for modifier in modifiers_with(obj, "mesh_outline"):
            # A group from before this input reads no marks, until Update replaces it.
            if "surface_colour" in declared(modifier.node_group):
                owner, name = field_named(modifier, "surface_colour")
                is_tinted = bool(getattr(owner, name) or all_curves(obj, owner.path_from_id(name)))
                for each in with_instanced([obj]):
                    found[each] = is_tinted or found.get(each, False)
    return found


def _can_be_marked(obj: Object) -> bool:
    return has_surface(obj) and not is_locked(obj)


def _new_modifier(obj: Object) -> Modifier:
    active, modifier = obj.modifiers.active, obj.modifiers.new("Surface Marks", "NODES")
    modifier.show_group_selector = modifier.show_in_editmode = modifier.show_expanded = False
    obj.modifiers.active = active
    return modifier


def _unmark(obj: Object) -> bool:
    own = modifiers_with(obj, KEY)
    own = [each for each in own if not (obj.override_library and each.is_override_data)]
    for modifier in own:
        obj.modifiers.remove(modifier)
    return bool(own)
