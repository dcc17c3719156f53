"""Making objects show a canvas's paint, and putting them back.

No mesh or material changes. A mixed copy goes in the object's own slots, or in a last modifier.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import bpy

from ...errors import UserError, unknown
from ..bounces import hold_bounces, holds_bounces, release_bounces
from ..choosing import with_instanced, without_elements
from ..library import key_of
from ..materials.records import is_stand_in, move_to_objects
from .box import mask_of
from .mixing import is_mixed, mixed, mixed_like, source_of
from .replacing import remove_swapper, shown_materials, slot_shows, swap_materials, swapper_of

MODES = ("MATERIAL", "REVEAL", "HIDE")

FROM_DATA = "rp_slot_was_data"
_SHAPED = {"MESH", "CURVE", "FONT", "CURVES", "POINTCLOUD"}


def can_be_paintable(thing: Any) -> bool:
    is_instance = thing.type == "EMPTY" and bool(thing.instance_collection or thing.modifiers)
    is_slotted = thing.type in {"SURFACE", "META"} and bool(thing.material_slots)
    return thing.type in _SHAPED or is_instance or is_slotted


def is_paintable(thing: Any) -> bool:
    return bool(swapper_of(thing)) or any(is_mixed(slot.material) for slot in thing.material_slots)


def make_paintable(
    scene: Any,
    canvas: Any,
    things: Iterable[Any],
    mode: str = "MATERIAL",
    material: Any = None,
    only: Any = None,
) -> None:
    """Where there is paint, `things` take `material`, appear (REVEAL) or vanish (HIDE).

    With `only`, just the parts that have that material do, and the rest stay as they are.
    """
    if mode not in MODES:
        raise unknown("mode", mode, MODES)
    if mode == "MATERIAL" and material is None:
        raise UserError("Choose the material that paint should show.")
    if mode == "MATERIAL":  # it would fill the cards of a shaft, or the shell of a fire
        things = without_elements(things, {"fire", "blood"})
    if not (things := _editable(filter(can_be_paintable, things))):
        raise UserError("Select some objects that have surfaces first.")
    other, only = source_of(material) if mode == "MATERIAL" else None, source_of(only)
    shown = {thing: shown_materials(thing) for thing in things if _needs_modifier(thing)}
    held = [slot.material for thing in things for slot in thing.material_slots]
    held += [each for materials in shown.values() for each in materials]
    if only and only not in map(source_of, held):
        raise UserError(f"None of these objects has the material {only.name}.")

    @cache
    def mix(source: Any, from_data: bool) -> Any:
        made = mixed(source, mask_of(canvas), mode, other)
        made[FROM_DATA] = from_data
        return made

    def replacement(old: Any, from_data: bool = False) -> Any:
        if only not in (None, source_of(old)):
            return old
        if other and _is_outline(source_of(old)):
            return source_of(old)
        return mix(source_of(old), from_data)

    move_to_objects(things)
    for thing in things:
        _fill_slots(thing, replacement, own_only=thing in shown)
        if thing in shown:
            # A part that is paintable already says more than its twin that is not yet.
            olds = sorted(shown[thing], key=is_mixed)
            swap_materials(thing, {source_of(old): replacement(old) for old in olds})
    if other is None and hasattr(scene, "cycles"):
        hold_bounces(scene, "canvas")


def revert_paintable(things: Iterable[Any]) -> None:
    things = _editable(filter(is_paintable, things))
    move_to_objects(things)
    for thing in things:
        remove_swapper(thing)
        for slot in thing.material_slots:
            if is_mixed(material := slot.material):
                from_data = material.get(FROM_DATA) and slot.link == "OBJECT"
                # A style that lay in a joined mesh's slot has moved to the object's.
                from_data = from_data and not is_stand_in(source_of(material))
                slot.material = None if from_data else source_of(material)
                slot.link = "DATA" if from_data else slot.link
    for scene in bpy.data.scenes:
        if (
            holds_bounces(scene, "canvas")
            and scene.is_editable
            and not any(map(is_paintable, with_instanced(scene.objects)))
        ):
            release_bounces(scene, "canvas")


def keep_paint(slot: Any, model: Any) -> None:
    """Make a slot that was given another material as paintable as `model` was."""
    if is_mixed(model) and not is_mixed(slot_shows(slot)):
        material = mixed_like(model, slot.material)
        material[FROM_DATA] = slot.link == "DATA"
        slot.link = "OBJECT"
        slot.material = material


def _fill_slots(thing: Any, replacement: Callable[[Any, bool], Any], own_only: bool) -> None:
    for slot in thing.material_slots:
        old = slot.material
        if own_only and slot.link == "DATA":
            continue
        from_data = slot.link == "DATA" or (is_mixed(old) and bool(old.get(FROM_DATA)))
        if (new := replacement(old, from_data)) != old:
            slot.link = "OBJECT"
            slot.material = new


def _is_outline(material: Any) -> bool:
    return material is not None and "outline" in key_of(material)


def _needs_modifier(thing: Any) -> bool:
    has_nodes = any(isinstance(each, bpy.types.NodesModifier) for each in thing.modifiers)
    return has_nodes or not thing.material_slots


def _editable(things: Iterable[Any]) -> list[Any]:
    listed = list(things)
    for thing in listed:
        if not thing.is_editable or (
            thing.override_library and thing.override_library.is_system_override
        ):
            raise UserError(f"{thing.name} is linked. Make it local, or instance its collection.")
    return listed
