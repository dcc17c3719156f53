"""Which objects need marks on their faces, and keeping a modifier on just those."""

import bpy
from bpy.types import Mesh, Modifier, Object

from ...blender.inputs import declared, field_named
from ...blender.keyframes import all_curves
from ...blender.names import RP_LINE_KIND, RP_LINE_TINT, RP_SHADOW_FEED, RP_SHADOW_MASK
from ...blender.objects import with_instanced
from ..library import key_of, modifier_with, modifiers_with
from .casters import casters_by_scene, has_surface, is_locked
from .mark_groups import KEY, Groups, drop_unused_groups
from .openings import Openings, fill_openings
from .shells import drop_unused_material
from .small_copies import drop_unused_copies
from .stand_ins import keep_stand_ins
from .table import Table

_ATTRIBUTES = RP_SHADOW_MASK, RP_SHADOW_FEED, RP_LINE_KIND, RP_LINE_TINT


def keep_marks() -> bool:
    """In the whole file. What is right already is not touched. Returns whether anything was."""
    scenes, lined, table, groups = casters_by_scene(), _lined(), Table(), Groups()
    casters = {obj for objects in scenes.values() for obj in objects}
    is_changed = _drop_applied_marks()
    for obj in filter(_can_be_marked, bpy.data.objects):
        wanted = table.marks_of(obj, obj in casters, lined.get(obj))
        if wanted is None:
            is_changed |= _unmark(obj)
            continue
        modifier, group = modifier_with(obj, KEY), groups.marking(wanted)
        if not modifier or modifier.node_group != group:
            (modifier or _new_modifier(obj)).node_group = group
            is_changed = True
        is_changed |= bool(modifier and _move_down(obj, modifier))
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


def _move_down(obj: Object, own: Modifier) -> bool:
    """Past the modifiers that the user has added since, whose faces need marks too."""
    if obj.override_library and own.is_override_data:
        return False
    start = last = obj.modifiers.find(own.name)
    for index, each in enumerate(obj.modifiers[start + 1 :], start + 1):
        key = key_of(getattr(each, "node_group", None))
        if each.use_pin_to_last or key == "mesh_outline":
            break
        last = last if key else index
    if last != start:
        obj.modifiers.move(start, last)
    return obj.modifiers.find(own.name) != start


def _drop_applied_marks() -> bool:
    """Applying the modifier leaves its marks on the mesh, where they would soon be untrue."""
    meshes = [each for each in bpy.data.meshes if each.is_editable and not each.is_editmode]
    found = [(mesh, name) for mesh in meshes for name in _marks_on(mesh)]
    for mesh, name in found:
        mesh.attributes.remove(mesh.attributes[name])
    return bool(found)


def _marks_on(mesh: Mesh) -> list[str]:
    names = () if mesh.override_library else (each.name for each in mesh.attributes)
    return [each for each in names if each.startswith(_ATTRIBUTES)]


def _unmark(obj: Object) -> bool:
    own = modifiers_with(obj, KEY)
    own = [each for each in own if not (obj.override_library and each.is_override_data)]
    for modifier in own:
        obj.modifiers.remove(modifier)
    return bool(own)
