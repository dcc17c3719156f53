"""The modifier that measures a water's shore, and the collection of objects that it looks at.

A modifier cannot read a collection that holds its own object. So each water has one outside the
scene, which is kept filled with the scene's other surfaces.
"""

from typing import Any

import bpy

from ..inputs import field_named
from ..keyframes import all_curves
from ..library import modifier_with, node_group
from ..lighting.lamps import rendered_objects
from ..materials.styling import material_keys

_KEY = "water_shore"
_AUTOMATIC = "rp_automatic_shore"
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}
_NOT_SOLID = {"water", "fire", "blood"}


def shore_of(thing: Any) -> Any:
    """The object's Water Shore modifier, or None."""
    return modifier_with(thing, _KEY)


def keep_shore(thing: Any) -> None:
    """A mesh has the modifier for as long as it has the water material."""
    modifier, is_water = shore_of(thing), thing.type == "MESH" and "water" in material_keys(thing)
    if is_water and not modifier:
        modifier = thing.modifiers.new("Water Shore", "NODES")
        modifier.node_group = node_group(_KEY)
        # It cuts the mesh into loose parts, which a later modifier would pull apart.
        modifier.use_pin_to_last = True
        modifier.show_group_selector = modifier.show_in_editmode = False
        if maps := [each.name for each in thing.data.uv_layers if each.active_render]:
            setattr(*field_named(modifier, "uv_map"), maps[0])
        for scene in thing.users_scene[:1]:
            _gather(modifier, _solids(scene))
    elif modifier and not is_water and not (thing.override_library and modifier.is_override_data):
        thing.modifiers.remove(modifier)
        drop_collections()


def follow_scene(scene: Any) -> None:
    """Catch up with objects that came, went or were hidden. Nothing is touched if none did."""
    modifiers = [shore_of(thing) for thing in scene.objects if thing.is_editable]
    if modifiers := [each for each in modifiers if each]:
        solids = _solids(scene)
        for modifier in modifiers:
            _gather(modifier, solids)


def drop_collections(*, even_in_use: bool = False) -> None:
    """Remove automatic collections, which would keep deleted objects in the file."""
    ours = filter(_is_automatic, bpy.data.collections)
    if idle := [each for each in ours if even_in_use or not _waters_of(each)]:
        bpy.data.batch_remove(idle)


def _gather(modifier: Any, solids: set[Any]) -> None:
    water, (owner, name) = modifier.id_data, field_named(modifier, "shore")
    collection = getattr(owner, name)
    if collection and not _is_automatic(collection):
        return
    # A copied water shares it at first, and may be in another scene.
    if collection is None or _waters_of(collection)[0] != water:
        collection = bpy.data.collections.new("Whole Scene")
        collection[_AUTOMATIC] = True
        setattr(owner, name, collection)
        water.update_tag()
    wanted, held = {each for each in solids if not _reads(each, water)}, set(collection.objects)
    for thing in held - wanted:
        collection.objects.unlink(thing)
    for thing in sorted(wanted - held, key=lambda each: each.name):
        collection.objects.link(thing)


def _is_automatic(collection: Any) -> bool:
    return _AUTOMATIC in collection and collection.is_editable


def _waters_of(collection: Any) -> list[Any]:
    modifiers = filter(None, map(shore_of, bpy.data.objects))
    return [
        each.id_data for each in modifiers if getattr(*field_named(each, "shore")) == collection
    ]


def _solids(scene: Any) -> set[Any]:
    """What casts no shadow is a card, a shaft or a glow. No list suits what hides by keyframes."""
    return {
        thing
        for thing in rendered_objects(scene)
        if (thing.type in _SURFACES or thing.instance_collection)
        and thing.visible_camera
        and thing.visible_shadow
        and not all_curves(thing, "hide_render")
        and not (shore_of(thing) or material_keys(thing) & _NOT_SOLID or _is_mist(thing))
        # A tree's cards sway, which would have the whole lake measured again on every frame.
        and not modifier_with(thing, "tree", "grove")
    }


def _is_mist(thing: Any) -> bool:
    trees = (slot.material.node_tree for slot in thing.material_slots if slot.material)
    outputs = [output for tree in trees if tree and (output := tree.get_output_node("ALL"))]
    return bool(outputs) and not any(output.inputs["Surface"].is_linked for output in outputs)


def _reads(thing: Any, water: Any) -> bool:
    """A boat that is held to the water's surface cannot also shape it."""
    if thing.instance_collection and water in thing.instance_collection.all_objects.values():
        return True
    parts = (*thing.modifiers, *thing.constraints)
    if any(getattr(part, name, None) == water for part in parts for name in ("target", "object")):
        return True
    if thing.parent == water:
        return "VERTEX" in thing.parent_type
    return bool(thing.parent) and _reads(thing.parent, water)
