"""What an element needs beside its material, when that is assigned to any object or taken off."""

from collections.abc import Iterable

from bpy.types import Object

from .water_shore import keep_shore


def follow_materials(objects: Iterable[Object]) -> None:
    for obj in objects:
        keep_shore(obj)
