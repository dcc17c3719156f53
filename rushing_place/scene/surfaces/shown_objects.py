"""Keeping what is disabled in renders out of the instances that have our modifiers.

Nodes see every object of a collection. So a first modifier gives them only those that render.
"""

from collections.abc import Iterator
from functools import cache

import bpy
from bpy.types import NodeTree, Object

from ...blender.objects import instanced, is_swapped
from ..library import modifier_with, modifiers_with
from .inheriting import is_inherited
from .shown_groups import KEY, drop_unused_groups, shown_group


def keep_hidden_out() -> bool:
    """In the whole file. What is right already is not touched. Returns whether anything was."""
    group_for, is_changed = cache(shown_group), False
    for obj in _editable_empties():
        collection, modifier = instanced(obj), modifier_with(obj, KEY)
        group = group_for(collection) if collection and _is_restyled(obj) else None
        is_changed |= group != (modifier and modifier.node_group)
        if group and not modifier:
            _add_modifier(obj, group)
        elif modifier and not group:
            obj.modifiers.remove(modifier)
        elif modifier and modifier.node_group != group:
            modifier.node_group = group
    if is_changed:
        drop_unused_groups()
    return is_changed


def let_hidden_in() -> None:
    for obj in _editable_empties():
        if modifier := modifier_with(obj, KEY):
            obj.modifiers.remove(modifier)
    drop_unused_groups()


def _editable_empties() -> Iterator[Object]:
    for obj in (each for each in bpy.data.objects if each.type == "EMPTY" and each.is_editable):
        modifier = modifier_with(obj, KEY)
        if not (obj.override_library and modifier and modifier.is_override_data):
            yield obj


def _is_restyled(obj: Object) -> bool:
    """An inherited outline draws round outlined objects alone, and never round a hidden one."""
    return is_swapped(obj) or not all(map(is_inherited, modifiers_with(obj, "mesh_outline")))


def _add_modifier(obj: Object, group: NodeTree) -> None:
    active, modifier = obj.modifiers.active, obj.modifiers.new("Shown Objects", "NODES")
    modifier.node_group = group
    modifier.show_group_selector = modifier.show_expanded = False
    obj.modifiers.move(obj.modifiers.find(modifier.name), 0)
    obj.modifiers.active = active
