"""What a selection stands for."""

from collections.abc import Iterable
from typing import Any

import bpy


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
