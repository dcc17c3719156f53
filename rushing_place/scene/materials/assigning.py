"""Assigning and reverting. The stylised copy goes in the object's slot and not the mesh's, so
the mesh, the original material and all else that uses them stay as they were."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import bpy
from bpy.types import ID, Material, Mesh, Object, Scene

from ...blender.names import (
    PREFIX,
    RP_ADDED_SLOT,
    RP_BEFORE,
    RP_PRESET,
    RP_SLOT_WAS_DATA,
    RP_SOURCE,
)
from ...blender.units import metre
from ...errors import UserError
from ..canvas.paintable import keep_paint
from ..canvas.replacing import slot_shows
from ..faces.shaping import follow_faces
from ..sight.marking import keep_marks
from ..surfaces.choosing import without_elements
from ..surfaces.records import (
    MESH_MATERIAL,
    has_own_data,
    is_assigned,
    is_mixed,
    is_stand_in,
    is_styled,
    move_to_objects,
    original_of,
    record_of,
    source_of,
    unslotted_record,
)
from ..surfaces.shown_objects import keep_hidden_out
from ..surfaces.traits import elements_where
from .channels import drop_unused_copies
from .needs import keep_rest_normals, supply_scene
from .presets import MaterialPreset, load_preset
from .styling import styled_copy
from .swapping import (
    is_instance,
    remove_style_swapper,
    style_swapper,
    swap_styles,
    unslotted_materials,
)

_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD"}


class Outcome(NamedTuple):
    changed: list[Object]
    skipped: list[Object]
    """Linked objects, whose materials can change only in their own file."""


def assign_material(
    scene: Scene, objects: Iterable[Object], preset: MaterialPreset | str | Path
) -> Outcome:
    """Restyle every slot of these objects, and of the children of rigs and empties among them."""
    preset = preset if isinstance(preset, MaterialPreset) else load_preset(preset)
    spared = elements_where(lambda traits: not traits.is_solid) - {preset.group}
    surfaces = without_elements(surfaces_among(objects), spared)
    changed = [obj for obj in surfaces if can_restyle(obj)]
    skipped = [obj for obj in surfaces if not can_restyle(obj)]
    if skipped and not changed:
        raise UserError(f"{skipped[0].name} is linked. Assign the material in its own file.")
    if not changed:
        raise UserError("Select an object that has a surface.")
    assign_slots(scene, changed, lambda *_: preset)
    return Outcome(changed, skipped)


def assign_slots(
    scene: Scene, objects: list[Object], choose: Callable[[Object, int], MaterialPreset]
) -> None:
    """`choose` gives the preset for each slot's number. What no slot holds takes that of -1."""
    numbers = [(obj, at) for obj in objects for at in range(-1, len(obj.material_slots) or 1)]
    for preset in {(each := choose(*slot)).name: each for slot in numbers}.values():
        supply_scene(scene, preset.checked_group())
    move_to_objects(objects)

    copies: dict[object, Material] = {}

    def restyled(
        source: Material | None, preset: MaterialPreset, colours: str, before: dict[str, Any]
    ) -> Material:
        key = source, preset.name, colours, before["link"], before.get("material")
        if key not in copies:
            copies[key] = _restyled(source, preset, colours, before, metre(scene))
        return copies[key]

    replaced = {material for obj in objects for material in remove_style_swapper(obj)}
    unslotted = {obj: unslotted_materials(obj) for obj in objects}
    for obj in objects:
        if not obj.material_slots and obj.data and has_own_data(obj):
            obj.data.materials.append(None)
            obj.data[RP_ADDED_SLOT] = True
        for index, slot in enumerate(obj.material_slots):
            source, before = slot_shows(slot), record_of(slot)
            colours = "" if source else _colour_attribute(obj.data)
            copy = restyled(source, choose(obj, index), colours, before)
            replaced |= {source} if source and is_assigned(slot) else set()
            slot.link = "OBJECT"
            slot.material = copy
        if olds := unslotted[obj]:
            preset = choose(obj, -1)
            swap_styles(
                obj, {old: restyled(old, preset, "", unslotted_record(old)) for old in olds}
            )
    _tidy(objects, replaced)
    for copy in copies.values():
        copy.name = f"{copy[RP_BEFORE]['name']} {copy[RP_PRESET]}".strip()


def revert_material(objects: Iterable[Object]) -> list[Object]:
    """Give these objects their own materials back. Returns those that changed."""
    changed = [obj for obj in surfaces_among(objects) if can_revert(obj)]
    move_to_objects(changed)
    replaced = {material for obj in changed for material in remove_style_swapper(obj)}
    for obj in changed:
        for slot in filter(is_assigned, obj.material_slots):
            replaced.add(styled := slot.material)
            before = styled[RP_BEFORE]
            slot.material = before.get("material")
            slot.link = before["link"]
            # Link Materials puts another object's copy over a mesh that never had its original.
            if (own := before.get(MESH_MATERIAL)) and slot.material != own and not own.is_missing:
                slot.link = "OBJECT"
                slot.material = own
            keep_paint(slot, styled)
    _tidy(changed, replaced)
    return changed


def styles_of(obj: Object) -> dict[str, Material]:
    """Its unpainted stylised materials by slot, in a form that a custom property can hold."""
    slots = [slot for slot in obj.material_slots if is_assigned(slot)]
    return {str(slot.slot_index): slot.material for slot in slots if not is_mixed(slot.material)}


def restore_styles(styles: Mapping[Object, Mapping[str, Material | None]]) -> None:
    """Put those back, where a slot still shows the material that they were made from."""
    for obj, own in styles.items():
        for slot in obj.material_slots:
            styled = own.get(str(slot.slot_index))
            if styled and slot.material == original_of(styled):
                slot.link = "OBJECT"
                slot.material = styled
    _tidy(list(styles), set())


def surfaces_among(objects: Iterable[Object]) -> list[Object]:
    found: list[Object] = []
    for obj in objects:
        found += [obj] if obj.type in _SURFACES else [obj, *obj.children_recursive]
    return [obj for obj in dict.fromkeys(found) if obj.type in _SURFACES or is_instance(obj)]


def can_revert(obj: Object) -> bool:
    slots = [slot for slot in obj.material_slots if is_styled(slot.material)]
    is_joined = has_own_data(obj) and any(is_stand_in(slot.material) for slot in slots)
    is_restyled = is_joined or any(map(is_assigned, slots)) or bool(style_swapper(obj))
    return is_restyled and can_restyle(obj)


def _restyled(
    source: Material | None,
    preset: MaterialPreset,
    colours: str,
    before: dict[str, Any],
    scale: float,
) -> Material:
    copy = styled_copy(source, preset, colours, scale)
    copy[RP_BEFORE] = before
    if source and is_mixed(source):
        # Style the unpainted source too, so that reverting the paint keeps the style.
        bare = source_of(source)
        if is_mixed(before.get("material")):
            before = {
                "link": "DATA" if source.get(RP_SLOT_WAS_DATA) else "OBJECT",
                "name": before["name"],
            }
            before[MESH_MATERIAL if before["link"] == "DATA" else "material"] = bare
        twin = copy[RP_SOURCE] = styled_copy(bare, preset, metre=scale)
        twin[RP_BEFORE] = dict(bare[RP_BEFORE]) if bare and RP_BEFORE in bare else before
        twin.name, copy[RP_SLOT_WAS_DATA] = f"{before['name']} {preset.name} Bare".strip(), False
    return copy


def can_restyle(obj: Object) -> bool:
    override = obj.override_library
    if not obj.is_editable or (override and override.is_system_override):
        return False
    return bool(obj.material_slots) or has_own_data(obj) or is_instance(obj)


def _colour_attribute(data: ID) -> str:
    name = data.color_attributes.default_color_name if isinstance(data, Mesh) else ""
    return "" if name.startswith(PREFIX) else name


def _tidy(changed: list[Object], replaced: set[Material]) -> None:
    sharers = defaultdict(list)
    for obj in bpy.data.objects:
        sharers[obj.data].append(obj)
    for data, obj in {obj.data: obj for obj in changed if obj.data}.items():
        keep_rest_normals(obj, sharers[data])
        slots = [slot for each in sharers[data] for slot in each.material_slots]
        if RP_ADDED_SLOT in data and not any(slot.material for slot in slots):
            del data[RP_ADDED_SLOT]
            if len(data.materials) == 1:
                data.materials.clear()
    bpy.data.batch_remove([material for material in replaced if material.users == 0])
    drop_unused_copies()
    follow_faces(changed)
    keep_hidden_out()
    keep_marks()
