"""Leaving elements out of a selection, where a feature is not meant for them."""

from collections.abc import Iterable

from bpy.types import Modifier, Object

from ...blender.names import RP_DAY_PART, RP_SHADOW_STAND_IN
from ..library import modifier_with
from .shading import material_keys
from .traits import elements_where


def air_modifier(obj: Object | None) -> Modifier | None:
    return modifier_with(obj, *elements_where(lambda traits: traits.is_air))


def is_air(obj: Object) -> bool:
    """The day's haze and lights, shafts and particles, which have no surface to change or fit."""
    return RP_DAY_PART in obj or RP_SHADOW_STAND_IN in obj or bool(air_modifier(obj))


def without_elements(objects: Iterable[Object], elements: set[str]) -> list[Object]:
    """Without those that are `is_air`, nor those made of `elements` if other surfaces remain."""
    chosen = [each for each in objects if not is_air(each)]
    others = [each for each in chosen if not _is_made_of(each, elements)]
    return others if any(hasattr(each.data, "materials") for each in others) else chosen


def _is_made_of(obj: Object, elements: set[str]) -> bool:
    return len(obj.material_slots) == 1 and bool(material_keys(obj) & elements)
