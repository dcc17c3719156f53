"""Adding, finding and removing the outline modifier."""

from collections.abc import Iterable
from typing import Any

import bpy

from ...errors import UserError
from ..inputs import checked_inputs, field_named, write_inputs
from ..keyframes import all_curves
from ..library import key_of, node_group
from .adaptive import keep_adaptive_node

_KEY = "mesh_outline"
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}
# Cycles turns black after this many clear faces, and a ray crosses two at each hull it grazes.
_CLEAR_FACES = 64
_BOUNCES_BEFORE = "rp_bounces_before_outlines"


def outlines_of(thing: Any) -> list[Any]:
    return [
        each for each in thing.modifiers if each.type == "NODES" and key_of(each.node_group) == _KEY
    ]


def with_children(objects: Iterable[Any]) -> list[Any]:
    """Choosing a rig chooses its character."""
    children: dict[Any, list[Any]] = {}
    for each in bpy.data.objects:
        children.setdefault(each.parent, []).append(each)
    found = list(objects)
    for each in found:
        found.extend(children.pop(each, ()))
    return list(dict.fromkeys(found))


def add_outline(scene: Any, objects: Iterable[Any], **values: Any) -> list[str]:
    """Outline these objects and their children, or change the values of outlines that they have.

    `values` are the modifier's inputs. Returns the names of linked objects, which are skipped.
    """
    surfaces = [each for each in with_children(objects) if each.type in _SURFACES]
    linked = [each.name for each in surfaces if each.library]
    if not surfaces:
        raise UserError("Select a mesh, a curve or text, or a parent of one.")
    if len(linked) == len(surfaces):
        raise UserError(f"{linked[0]!r} is linked. Make a library override of it first.")
    group = node_group(_KEY)
    checked_inputs(group, values)
    for thing in (each for each in surfaces if not each.library):
        for modifier in outlines_of(thing) or [_new_modifier(thing, group)]:
            write_inputs(modifier, values)
    if not scene.library and scene.cycles.transparent_max_bounces < _CLEAR_FACES:
        scene[_BOUNCES_BEFORE] = scene.cycles.transparent_max_bounces
        scene.cycles.transparent_max_bounces = _CLEAR_FACES
    keep_adaptive_node(scene, has_adaptive(scene))
    return linked


def remove_outline(scene: Any, objects: Iterable[Any]) -> None:
    outlined = [each for each in with_children(objects) if not each.library and outlines_of(each)]
    if not outlined:
        raise UserError("Nothing selected has an outline that this file can remove.")
    for thing in outlined:
        for modifier in outlines_of(thing):
            if thing.override_library and modifier.is_override_data:
                modifier.show_viewport = modifier.show_render = False  # it is the library's
            else:
                thing.modifiers.remove(modifier)
    if _BOUNCES_BEFORE in scene and not scene_outlines(scene):
        before = scene.pop(_BOUNCES_BEFORE)
        if scene.cycles.transparent_max_bounces == _CLEAR_FACES:
            scene.cycles.transparent_max_bounces = before
    keep_adaptive_node(scene, has_adaptive(scene))


def scene_outlines(scene: Any) -> list[Any]:
    """The outline modifiers of a scene's objects, and of the collections that those instance."""
    if not any(key_of(group) == _KEY for group in bpy.data.node_groups):
        return []
    things, seen = list(scene.objects), set()
    for thing in things:
        if (collection := thing.instance_collection) and collection not in seen:
            seen.add(collection)
            things.extend(collection.all_objects)
    return [modifier for thing in things for modifier in outlines_of(thing)]


def has_adaptive(scene: Any) -> bool:
    """Whether any outline is adaptive, or could turn so on another frame."""
    switches = [field_named(each, "adaptive") for each in scene_outlines(scene)]
    return any(
        owner.value or all_curves(owner.id_data, owner.path_from_id(name))
        for owner, name in switches
    )


def _new_modifier(thing: Any, group: Any) -> Any:
    modifier = thing.modifiers.new("Mesh Outline", "NODES")
    modifier.node_group = group
    # Modifiers that are added later go before it, so that it outlines their result.
    modifier.use_pin_to_last = True
    modifier.show_group_selector = modifier.show_in_editmode = False
    return modifier
