"""Putting stylised copies in an object's own slots, and taking them out."""

from collections.abc import Callable

from bpy.types import ID, Material, Mesh, Object

from ...blender.names import PREFIX, RP_ADDED_SLOT, RP_BEFORE
from ..canvas.paintable import keep_paint
from ..canvas.replacing import slot_shows
from ..surfaces.records import MESH_MATERIAL, has_own_data, is_assigned, record_of
from .presets import MaterialPreset
from .restyler import Restyler

SlotChoice = Callable[[int], MaterialPreset | None]


def assigned_materials(obj: Object) -> list[Material]:
    return [slot.material for slot in obj.material_slots if is_assigned(slot)]


def fill_slots(obj: Object, choose: SlotChoice, restyler: Restyler) -> None:
    if not obj.material_slots and obj.data and has_own_data(obj):
        obj.data.materials.append(None)
        obj.data[RP_ADDED_SLOT] = True
    for index, slot in enumerate(obj.material_slots):
        source = slot_shows(slot)
        colours = "" if source else colour_attribute(obj.data)
        if (copy := restyler.restyled(source, choose(index), colours, record_of(slot))) != source:
            slot.link = "OBJECT"
            slot.material = copy


def revert_slots(obj: Object) -> None:
    for slot in filter(is_assigned, obj.material_slots):
        styled = slot.material
        before = styled[RP_BEFORE]
        slot.material = before.get("material")
        slot.link = before["link"]
        # Link Materials puts another object's copy over a mesh that never had its original.
        if (own := before.get(MESH_MATERIAL)) and slot.material != own and not own.is_missing:
            slot.link = "OBJECT"
            slot.material = own
        keep_paint(slot, styled)


def colour_attribute(data: ID) -> str:
    name = data.color_attributes.default_color_name if isinstance(data, Mesh) else ""
    return "" if name.startswith(PREFIX) else name
