"""Empties that stand in a water's shore for objects whose visibility is animated.

Collection Info gives hidden objects like any other. So a stand-in instances its object in place,
and a simple driver lifts it far above the water on the frames where the object is not rendered.
"""

import bpy
from bpy.types import Object

from ...blender.drivers import Read, drive
from ...blender.names import RP_SHORE_STAND_IN

LIFT = 1_000_000  # metres


def new_stand_in(obj: Object) -> Object:
    name = f".Shore of {obj.name}"  # the dot keeps it out of Blender's menus
    collection, empty = bpy.data.collections.new(name), bpy.data.objects.new(name, None)
    collection[RP_SHORE_STAND_IN] = empty[RP_SHORE_STAND_IN] = True
    collection.objects.link(obj)
    empty.instance_type, empty.instance_collection = "COLLECTION", collection
    drive(empty, "location", 2, f"hidden * {LIFT}", hidden=Read(obj, "hide_render"))
    return empty


def stood_for(obj: Object) -> Object | None:
    """The object that this one stands in for, if any."""
    collection = obj.instance_collection
    return (
        next(iter(collection.objects), None) if collection and obj.get(RP_SHORE_STAND_IN) else None
    )


def drop_stand_ins() -> None:
    """Remove those that no shore lists, which would keep deleted objects in the file."""
    for blocks in (bpy.data.objects, bpy.data.collections):
        ours = (each for each in blocks if not each.users and each.get(RP_SHORE_STAND_IN))
        if idle := [each for each in ours if each.is_editable]:
            bpy.data.batch_remove(idle)
