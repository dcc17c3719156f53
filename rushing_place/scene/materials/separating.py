"""Blender's Separate gives each piece the mesh's materials in place of the object's.

That would strip the piece of its style and its paint, so they are put back.
"""

from collections.abc import Collection

import bpy
from bpy.types import Material, Object, ViewLayer

from ..surfaces.records import is_stand_in, mesh_materials, original_of


def restyle_pieces(layer: ViewLayer, added: Collection[Object]) -> list[Object]:
    """Returns those of these new objects that were such pieces."""
    if not (pieces := [obj for obj in added if _overwritten(obj)]):
        return []
    sources = [
        obj
        for obj in layer.objects
        if obj and obj not in added and (obj.mode == "EDIT" or obj.select_get(view_layer=layer))
    ]
    restyled = []
    for piece in pieces:
        # A piece lies where its source does, and that is still selected. A duplicate's is not.
        if near := [obj for obj in sources if obj.matrix_world == piece.matrix_world]:
            for index in _overwritten(piece):
                slot = piece.material_slots[index]
                if is_stand_in(copy := _worn_over(slot.material, index, near)):
                    slot.material = copy
                    restyled.append(piece)
    return restyled


def _overwritten(obj: Object) -> list[int]:
    pairs = zip(obj.material_slots, mesh_materials(obj), strict=False)
    return [
        index
        for index, (slot, material) in enumerate(pairs)
        if obj.is_editable and slot.link == "OBJECT" and slot.material == material
    ]


def _worn_over(original: Material | None, index: int, sources: list[Object]) -> Material | None:
    slots = [
        slot
        for obj in sources
        for slot, material in zip(obj.material_slots, mesh_materials(obj), strict=False)
        if material == original
    ]
    if slots:
        return min(slots, key=lambda slot: slot.slot_index != index).material
    # Separating by material also takes the slot from the source, which leaves the copy unused.
    copies = [each for each in bpy.data.materials if is_stand_in(each)]
    copies = [each for each in copies if original_of(each) == original]
    return max(copies, key=lambda each: (not each.users, each.session_uid), default=None)
