"""What a stylised or paintable copy knows of the material that it stands in for.

The record is on the copy, because that alone goes wherever its faces go. Join, for one, moves the
copy into the mesh's slot and drops the original.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.types import Material, MaterialSlot, Object
from idprop.types import IDPropertyGroup

from ...blender.names import RP_BEFORE, RP_PAINTABLE, RP_SOURCE
from ...blender.originals import changed

MESH_MATERIAL = "mesh_material"
"""In that record, if the link was DATA: what the mesh held. Release 0.1.0 kept only its name."""


def is_styled(material: Material | None) -> bool:
    return material is not None and material.get(RP_BEFORE) is not None


def is_assigned(slot: MaterialSlot) -> bool:
    return slot.link == "OBJECT" and is_styled(slot.material)


def record_of(slot: MaterialSlot) -> dict[str, Any]:
    """The record for a stylised material that is about to take this slot."""
    shown, link = slot.material, slot.link
    if shown and is_assigned(slot):
        return dict(shown[RP_BEFORE])
    before: dict[str, Any] = {"link": link, "name": shown.name if shown else ""}
    if link == "DATA":
        before[MESH_MATERIAL] = shown
    # An object can hold a material of its own while it shows the mesh's.
    with changed(slot, link="OBJECT"):
        held = slot.material
    return before | ({"material": held} if held else {})


def unslotted_record(material: Material | None) -> dict[str, Any]:
    """The record for a stylised material that a modifier puts in the place of this one."""
    original = original_of(material)
    return {"link": "DATA", "name": original.name if original else "", MESH_MATERIAL: original}


def original_of(material: Material | None) -> Material | None:
    """The user's own material, or None for a bare slot. Any other material is its own original."""
    return _lineage(material)[-1]


def is_stand_in(material: Material | None) -> bool:
    return original_of(material) != material


def mesh_materials(obj: Object) -> Iterable[Material | None]:
    """The slots of the object's mesh, curve or other data."""
    return getattr(obj.data, "materials", ())


def has_own_data(obj: Object) -> bool:
    return obj.data is not None and obj.data.is_editable and not obj.data.override_library


def move_to_objects(objects: Iterable[Object]) -> None:
    """Move copies that Join left in a mesh's slots to its objects'. The picture stays the same."""
    joined = {
        obj.data
        for obj in objects
        if has_own_data(obj) and any(map(is_stand_in, mesh_materials(obj)))
    }
    sharers = [obj for obj in bpy.data.objects if obj.data in joined]
    for slot in (slot for obj in sharers for slot in obj.material_slots):
        if slot.link == "DATA" and is_stand_in(copy := slot.material):
            slot.link = "OBJECT"
            slot.material = copy
    for materials in (obj.data.materials for obj in sharers):
        for index, material in enumerate(materials):
            materials[index] = original_of(material)


def complete_records() -> None:
    """Make records that hold only a name point to the original, so that it stays in the file."""
    local = (each for each in bpy.data.materials if each.is_editable and is_styled(each))
    if not (lacking := [each for each in local if _has_only_a_name(each[RP_BEFORE])]):
        return
    under = defaultdict(list)
    for obj in bpy.data.objects:
        for slot, material in zip(obj.material_slots, mesh_materials(obj), strict=False):
            if slot.link == "OBJECT" and material:
                for copy in _copies_in(slot.material) - {material}:
                    under[copy].append(material)
    for copy in lacking:
        # The original may have been renamed, and another material may have taken its name.
        named = _named(copy[RP_BEFORE]["name"])
        if original := (under[copy][0] if under[copy] and named not in under[copy] else named):
            copy[RP_BEFORE][MESH_MATERIAL] = original


def _has_only_a_name(before: IDPropertyGroup) -> bool:
    return before["link"] == "DATA" and bool(before["name"]) and MESH_MATERIAL not in before


def _named(name: str) -> Material | None:
    found = source_of(bpy.data.materials.get(name))
    return None if is_styled(found) else found


def _copies_in(material: Material | None) -> set[Material | None]:
    """It, and the copies that it would give way to on reverting its style or its paint."""
    held = material[RP_BEFORE].get("material") if material and is_styled(material) else None
    return {*_lineage(material), *_lineage(held)}


def _lineage(material: Material | None) -> list[Material | None]:
    """From a copy back to its original, or as far back as the file still goes."""
    found = [material]
    while material and (is_mixed(material) or is_styled(material)):
        if is_mixed(material):
            material = source_of(material)
        elif _has_only_a_name(before := material[RP_BEFORE]):
            material = _named(before["name"]) or material
        else:
            material = before.get(MESH_MATERIAL if before["link"] == "DATA" else "material")
        if material in found:
            break
        found.append(material)
    return found


def is_mixed(material: Material | None) -> bool:
    return material is not None and RP_PAINTABLE in material


def source_of(material: Material | None) -> Material | None:
    """The material that this one was mixed from, or itself."""
    return material.get(RP_SOURCE) if material and is_mixed(material) else material
