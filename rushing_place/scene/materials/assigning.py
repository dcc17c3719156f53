"""Assigning and reverting. The stylised copy goes in the object's slot and not the mesh's, so
the mesh, the original material and all else that uses them stay as they were."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import bpy

from ...errors import UserError
from ..canvas.mixing import SOURCE, is_mixed, source_of
from ..canvas.paintable import FROM_DATA, keep_paint
from ..canvas.replacing import slot_shows
from ..choosing import without_elements
from ..elements.water_shore import keep_shore
from .channels import drop_unused_copies
from .needs import keep_rest_normals, supply_scene
from .presets import MaterialPreset, load_preset
from .records import (
    BEFORE,
    MESH_MATERIAL,
    has_own_data,
    is_assigned,
    is_stand_in,
    is_styled,
    move_to_objects,
    record_of,
)
from .styling import styled_copy

_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD"}
_ADDED_SLOT = "rp_added_slot"


class Outcome(NamedTuple):
    changed: list[Any]
    skipped: list[Any]
    """Linked objects, whose materials can change only in their own file."""


def assign_material(
    scene: Any, objects: Iterable[Any], preset: MaterialPreset | str | Path
) -> Outcome:
    """Restyle every slot of these objects, and of the children of rigs and empties among them."""
    preset = preset if isinstance(preset, MaterialPreset) else load_preset(preset)
    surfaces = without_elements(
        surfaces_among(objects), {"water", "fire", "blood"} - {preset.group}
    )
    changed = [thing for thing in surfaces if _is_editable(thing)]
    skipped = [thing for thing in surfaces if not _is_editable(thing)]
    if skipped and not changed:
        raise UserError(f"{skipped[0].name} is linked. Assign the material in its own file.")
    if not changed:
        raise UserError("Select an object that has a surface. An instance must be made real first.")
    supply_scene(scene, preset.checked_group())
    move_to_objects(changed)

    copies: dict[Any, Any] = {}
    replaced = set()
    for thing in changed:
        if not thing.material_slots:
            thing.data.materials.append(None)
            thing.data[_ADDED_SLOT] = True
        for slot in thing.material_slots:
            source, before = slot_shows(slot), record_of(slot)
            colours = "" if source else _colour_attribute(thing.data)
            key = source, colours, before["link"], before.get("material")
            if key not in copies:
                copies[key] = _restyled(source, preset, colours, before)
            replaced |= {source} if is_assigned(slot) else set()
            slot.link = "OBJECT"
            slot.material = copies[key]
    _tidy(changed, replaced)
    for copy in copies.values():
        copy.name = f"{copy[BEFORE]['name']} {preset.name}".strip()
    return Outcome(changed, skipped)


def revert_material(objects: Iterable[Any]) -> list[Any]:
    """Give these objects their own materials back. Returns those that changed."""
    changed = [thing for thing in surfaces_among(objects) if can_revert(thing)]
    move_to_objects(changed)
    replaced = set()
    for thing in changed:
        for slot in filter(is_assigned, thing.material_slots):
            replaced.add(styled := slot.material)
            before = styled[BEFORE]
            slot.material = before.get("material")
            slot.link = before["link"]
            keep_paint(slot, styled)
    _tidy(changed, replaced)
    return changed


def surfaces_among(objects: Iterable[Any]) -> list[Any]:
    found: list[Any] = []
    for thing in objects:
        found += [thing] if thing.type in _SURFACES else thing.children_recursive
    return [thing for thing in dict.fromkeys(found) if thing.type in _SURFACES]


def can_revert(obj: bpy.types.Object) -> bool:
    slots = [slot for slot in obj.material_slots if is_styled(slot.material)]
    is_joined = has_own_data(obj) and any(is_stand_in(slot.material) for slot in slots)
    return (is_joined or any(map(is_assigned, slots))) and _is_editable(obj)


def _restyled(source: Any, preset: MaterialPreset, colours: str, before: dict[str, Any]) -> Any:
    copy = styled_copy(source, preset, colours)
    copy[BEFORE] = before
    if is_mixed(source):
        # Taking the paint away must leave the style.
        bare = source_of(source)
        if is_mixed(before.get("material")):
            before = {"link": "DATA" if source.get(FROM_DATA) else "OBJECT", "name": before["name"]}
            before[MESH_MATERIAL if before["link"] == "DATA" else "material"] = bare
        twin = copy[SOURCE] = styled_copy(bare, preset)
        twin[BEFORE] = dict(bare[BEFORE]) if bare and BEFORE in bare else before
        twin.name, copy[FROM_DATA] = f"{before['name']} {preset.name} Bare".strip(), False
    return copy


def _is_editable(thing: Any) -> bool:
    override = thing.override_library
    if not thing.is_editable or (override and override.is_system_override):
        return False
    return bool(thing.material_slots) or has_own_data(thing)


def _colour_attribute(data: Any) -> str:
    name = data.color_attributes.default_color_name if isinstance(data, bpy.types.Mesh) else ""
    return "" if name.startswith("rp_") else name


def _tidy(changed: list[Any], replaced: set[Any]) -> None:
    for thing in changed:
        keep_shore(thing)
    sharers = defaultdict(list)
    for thing in bpy.data.objects:
        sharers[thing.data].append(thing)
    for data, thing in {thing.data: thing for thing in changed}.items():
        keep_rest_normals(thing, sharers[data])
        slots = [slot for each in sharers[data] for slot in each.material_slots]
        if _ADDED_SLOT in data and not any(slot.material for slot in slots):
            del data[_ADDED_SLOT]
            if len(data.materials) == 1:
                data.materials.clear()
    bpy.data.batch_remove([material for material in replaced if material.users == 0])
    drop_unused_copies()
