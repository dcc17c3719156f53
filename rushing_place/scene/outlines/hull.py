"""Adding, finding and removing the outline modifier."""

from collections.abc import Iterable
from typing import Any

from ...errors import UserError
from ..bounces import hold_bounces, holds_bounces, release_bounces
from ..choosing import with_children, with_instanced
from ..compositor_tree import (
    REPLAYED,
    find_look_tree,
    shown_layer,
)
from ..inputs import checked_inputs, field_named, write_inputs
from ..keyframes import all_curves
from ..library import modifiers_with, node_group
from ..look import has_look
from ..stack import refresh_passes
from .adaptive import keep_adaptive_node
from .aovs import keep_aov
from .copies import drop_inherited, groups_to_inherit, is_inherited, own_outlines
from .names import HULL_AOV

_KEY = "mesh_outline"
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}


def outlines_of(thing: Any) -> list[Any]:
    return modifiers_with(thing, _KEY)


def shown_outline(thing: Any) -> Any:
    """The outline that stands for an object: its own, or else the first among its children."""
    if thing is None:
        return None
    found = (each for part in thing.children_recursive for each in own_outlines(part))
    return own[0] if (own := own_outlines(thing)) else next(found, None)


def add_outline(scene: Any, objects: Iterable[Any], **values: Any) -> list[str]:
    """Outline these objects and their children, or change the values of outlines that they have.

    `values` are the modifier's inputs. Returns the names of linked objects, which are skipped.
    """
    surfaces = [each for each in with_children(objects) if _has_surface(each)]
    linked = [each.name for each in surfaces if each.library]
    if not surfaces:
        raise UserError("Select a mesh, a curve, text or a collection's instance, or their parent.")
    if len(linked) == len(surfaces):
        raise UserError(f"{linked[0]!r} is linked. Make a library override of it first.")
    group = node_group(_KEY)
    checked_inputs(group, values)
    for thing in (each for each in surfaces if not each.library):
        for modifier in outlines_of(thing) or [_new_modifier(thing, group)]:
            if is_inherited(modifier):
                setattr(*field_named(modifier, "inherit"), False)
                modifier.name = "Mesh Outline"
            write_inputs(modifier, values)
    keep_in_step(scene)
    return linked


def remove_outline(scene: Any, objects: Iterable[Any]) -> None:
    outlined = [each for each in with_children(objects) if not each.library and own_outlines(each)]
    if not outlined:
        raise UserError("Nothing selected has an outline that this file can remove.")
    for thing in outlined:
        for modifier in outlines_of(thing):
            if thing.override_library and modifier.is_override_data:
                modifier.show_viewport = modifier.show_render = False  # it is the library's
            else:
                thing.modifiers.remove(modifier)
    keep_in_step(scene)


def scene_outlines(scene: Any) -> list[Any]:
    """The outline modifiers of a scene's objects, and of the collections that those instance."""
    return [modifier for thing in with_instanced(scene.objects) for modifier in outlines_of(thing)]


def keep_in_step(scene: Any) -> None:
    """Give the scene what its outlines need, or take that back. Nothing is touched twice."""
    tree = find_look_tree(scene)
    if scene.library or (tree and REPLAYED in tree):
        return
    _keep_inherited(scene)
    outlines = scene_outlines(scene)
    if bool(outlines) != holds_bounces(scene, "outlines"):
        (hold_bounces if outlines else release_bounces)(scene, "outlines")
    elif not outlines:
        return
    for modifier in outlines:
        _name_collection(modifier)
    keep_adaptive_node(scene, any(map(_can_adapt, outlines)))
    shown = shown_layer(scene)
    changed = [
        keep_aov(each, HULL_AOV, bool(outlines) and each == shown) for each in scene.view_layers
    ]
    if any(changed) and has_look(scene):
        refresh_passes(scene)


def _keep_inherited(scene: Any) -> None:
    """An instance of outlined objects has a modifier that draws their lines for its own place."""
    for empty, group in groups_to_inherit(scene).items():
        modifiers = outlines_of(empty)
        if group and not modifiers:
            modifier = _new_modifier(empty, group)
            modifier.name = "Inherited Outline"
            write_inputs(modifier, {"inherit": True})
        elif modifiers and (not group or own_outlines(empty)):
            drop_inherited(empty)


def _name_collection(modifier: Any) -> None:
    thing = modifier.id_data
    if thing.type == "EMPTY" and not thing.library:
        owner, name = field_named(modifier, "collection")
        if owner.value != thing.instance_collection:
            setattr(owner, name, thing.instance_collection)


def _can_adapt(modifier: Any) -> bool:
    """On this frame or another."""
    owner, name = field_named(modifier, "adaptive")
    return bool(owner.value or all_curves(owner.id_data, owner.path_from_id(name)))


def _has_surface(thing: Any) -> bool:
    return thing.type in _SURFACES or (
        thing.type == "EMPTY" and thing.instance_type == "COLLECTION"
    )


def _new_modifier(thing: Any, group: Any) -> Any:
    modifier = thing.modifiers.new("Mesh Outline", "NODES")
    modifier.node_group = group
    # Modifiers that are added later go before it, so that it outlines their result.
    modifier.use_pin_to_last = True
    modifier.show_group_selector = modifier.show_in_editmode = False
    return modifier
