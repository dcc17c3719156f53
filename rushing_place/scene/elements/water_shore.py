"""The modifier that measures a water's shore, and the collection of objects that it looks at.

A modifier cannot read a collection that holds its own object. So each water has one outside the
scene. It is kept filled with the surfaces that can reach the water on any frame, and no others,
since a change to any of them has the whole shore measured again.
"""

import bpy
from bpy.types import Collection, Modifier, Object, Scene
from mathutils import Vector

from ...blender.inputs import declared, field_named
from ...blender.keyframes import all_curves
from ...blender.lengths import scale_lengths
from ...blender.names import RP_AUTOMATIC_SHORE
from ...blender.units import metre
from ..compositing.layers import shown_layer
from ..library import modifier_with, node_group
from ..lighting.lamps import rendered_collections
from ..surfaces.shading import material_keys
from ..surfaces.traits import elements_where
from .stand_ins import drop_stand_ins, new_stand_in, stood_for
from .travel import Box, Travel, overlap

OPEN_WATER = 100
"""Metres: the depth where there is no bed, and the distance where there is no shore."""

_KEY = "water_shore"
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}
_NOT_SOLID = elements_where(lambda traits: not traits.is_solid)


def shore_of(obj: Object | None) -> Modifier | None:
    """The object's Water Shore modifier, or None."""
    return modifier_with(obj, _KEY)


def keep_shore(obj: Object) -> None:
    """A mesh has the modifier for as long as it has the water material."""
    modifier, is_water = shore_of(obj), obj.type == "MESH" and "water" in material_keys(obj)
    if is_water and not modifier:
        modifier = obj.modifiers.new("Water Shore", "NODES")
        modifier.node_group = node_group(_KEY)
        # It cuts the mesh into loose parts, which a later modifier would pull apart.
        modifier.use_pin_to_last = True
        modifier.show_group_selector = modifier.show_in_editmode = False
        if maps := [each.name for each in obj.data.uv_layers if each.active_render]:
            setattr(*field_named(modifier, "uv_map"), maps[0])
        for scene in obj.users_scene[:1]:
            scale_lengths(modifier, metre(scene))
            shown_layer(scene).update()
            _gather(scene, [modifier])
    elif modifier and not is_water and not (obj.override_library and modifier.is_override_data):
        obj.modifiers.remove(modifier)
        drop_collections()


def follow_scene(scene: Scene) -> None:
    """Catch up with objects that came, went, moved or were hidden. Otherwise touch nothing."""
    shores = (shore_of(obj) for obj in scene.objects if obj.modifiers and obj.is_editable)
    if modifiers := list(filter(None, shores)):
        _gather(scene, modifiers)


def drop_collections(*, even_in_use: bool = False) -> None:
    """Remove automatic collections, which would keep deleted objects in the file."""
    ours = filter(is_automatic, bpy.data.collections)
    if idle := [each for each in ours if even_in_use or not _waters_of(each)]:
        bpy.data.batch_remove(idle)
        drop_stand_ins()


def _gather(scene: Scene, modifiers: list[Modifier]) -> None:
    shores = ((each, getattr(*field_named(each, "shore"))) for each in modifiers)
    if not (modifiers := [each for each, shore in shores if not shore or is_automatic(shore)]):
        return
    layer, travel = shown_layer(scene), Travel()
    if layer.depsgraph and not bpy.app.is_job_running("RENDER"):
        layer.update()

    def box_of(obj: Object, *, as_ball: bool) -> Box | None:
        # Blender does not keep the place and the bounds of what it does not show.
        is_known = layer.depsgraph and obj.visible_get(view_layer=layer)
        return travel.box(obj, as_ball=as_ball) if is_known else None

    # The modifier takes an object if the ball around it reaches the water.
    boxes = {
        obj: box_of(obj, as_ball=True)
        for obj in _ever_rendered(scene)
        if obj.type in _SURFACES or obj.instance_collection
    }
    for modifier in modifiers:
        if pool := box_of(modifier.id_data, as_ball=False):
            pool = pool[0] - Vector((0, 0, OPEN_WATER * _metre_of(modifier))), pool[1]
        near = (obj for obj, box in boxes.items() if not (pool and box) or overlap(pool, box))
        if "ceiling" not in declared(modifier.node_group):
            # An older group gets every object, near or far, so that it renders as it did.
            near = (obj for obj in boxes if not all_curves(obj, "hide_render"))
        _fill(modifier, set(filter(_is_solid, near)))


def _metre_of(modifier: Modifier) -> float:
    """An older group has no such input."""
    has_input = "metre" in declared(modifier.node_group)
    return float(getattr(*field_named(modifier, "metre"))) if has_input else 1


def _ever_rendered(scene: Scene) -> set[Object]:
    objects = {obj for collection in rendered_collections(scene) for obj in collection.objects}
    return {obj for obj in objects if not obj.hide_render or all_curves(obj, "hide_render")}


def _fill(modifier: Modifier, solids: set[Object]) -> None:
    water, (owner, name) = modifier.id_data, field_named(modifier, "shore")
    collection = getattr(owner, name)
    # A copied water shares it at first, and may be in another scene.
    if collection is None or _waters_of(collection)[0] != water:
        collection = bpy.data.collections.new("Whole Scene")
        collection[RP_AUTOMATIC_SHORE] = True
        setattr(owner, name, collection)
        water.update_tag()
    held = set(collection.objects)
    stand_ins = {stood_for(each): each for each in held}
    wanted = {
        (stand_ins.get(obj) or new_stand_in(obj)) if all_curves(obj, "hide_render") else obj
        for obj in solids
        if not _reads(obj, water)
    }
    for item in held - wanted:
        collection.objects.unlink(item)
    for item in sorted(wanted - held, key=lambda each: each.name):
        collection.objects.link(item)
    if held - wanted:
        drop_stand_ins()


def is_automatic(collection: Collection) -> bool:
    return RP_AUTOMATIC_SHORE in collection and collection.is_editable


def _waters_of(collection: Collection) -> list[Object]:
    modifiers = filter(None, (shore_of(obj) for obj in bpy.data.objects if obj.modifiers))
    return [
        each.id_data for each in modifiers if getattr(*field_named(each, "shore")) == collection
    ]


def _is_solid(obj: Object) -> bool:
    """Whether it can make a shore. What casts no shadow is taken for a card, a shaft or a glow."""
    return (
        obj.visible_camera
        and obj.visible_shadow
        and not (shore_of(obj) or material_keys(obj) & _NOT_SOLID or _is_mist(obj))
        # A tree's cards sway, which would have the whole lake measured again on every frame.
        and not modifier_with(obj, "tree", "grove")
    )


def _is_mist(obj: Object) -> bool:
    trees = (slot.material.node_tree for slot in obj.material_slots if slot.material)
    outputs = [output for tree in trees if tree and (output := tree.get_output_node("ALL"))]
    return bool(outputs) and not any(output.inputs["Surface"].is_linked for output in outputs)


def _reads(obj: Object, water: Object) -> bool:
    """Whether it depends on the water, as a floating boat does. As shore it would make a cycle."""
    if obj.instance_collection and water in obj.instance_collection.all_objects.values():
        return True
    parts = (*obj.modifiers, *obj.constraints)
    if any(getattr(part, name, None) == water for part in parts for name in ("target", "object")):
        return True
    if obj.parent == water:
        return "VERTEX" in obj.parent_type
    return bool(obj.parent) and _reads(obj.parent, water)
