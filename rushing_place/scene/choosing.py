"""What a selection stands for."""

from collections.abc import Iterable
from typing import Any

import bpy

from .library import modifier_with
from .lighting.day_parts import PART
from .materials.styling import material_keys

CARDS = ("light_shaft", "soft_particles", "silhouette")


def with_children(objects: Iterable[Any]) -> list[Any]:
    """Choosing a rig chooses its character."""
    children: dict[Any, list[Any]] = {}
    for each in bpy.data.objects:
        children.setdefault(each.parent, []).append(each)
    found = list(objects)
    for each in found:
        found.extend(children.pop(each, ()))
    return list(dict.fromkeys(found))


def with_instanced(objects: Iterable[Any]) -> list[Any]:
    """With the objects of the collections that these instance."""
    found, seen = list(objects), set()
    for each in found:
        if (collection := each.instance_collection) and collection not in seen:
            seen.add(collection)
            found.extend(collection.all_objects)
    return list(dict.fromkeys(found))


def is_air(thing: Any) -> bool:
    """The day's haze and lights, shafts and particles, which have no surface to change or fit."""
    return PART in thing or bool(modifier_with(thing, *CARDS))


def without_elements(objects: Iterable[Any], elements: set[str]) -> list[Any]:
    """Less the air, and less what is made of these materials unless nothing else was chosen."""
    chosen = [each for each in objects if not is_air(each)]
    others = [each for each in chosen if not _is_made_of(each, elements)]
    return others if any(hasattr(each.data, "materials") for each in others) else chosen


def _is_made_of(thing: Any, elements: set[str]) -> bool:
    return len(thing.material_slots) == 1 and bool(material_keys(thing) & elements)
