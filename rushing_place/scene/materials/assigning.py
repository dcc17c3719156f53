"""Assigning and reverting. The stylised copy goes in the object's slot and not the mesh's, so
the mesh, the original material and all else that uses them stay as they were."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import bpy
from bpy.types import Material, Object, Scene

from ...blender.names import RP_ADDED_SLOT
from ...blender.units import metre
from ...errors import UserError
from ..canvas.paintable import paint_lifted
from ..faces.shaping import follow_faces
from ..sight.marking import keep_marks
from ..surfaces.choosing import without_elements
from ..surfaces.held_materials import held_by, shown_materials, why_no_swaps
from ..surfaces.records import (
    has_own_data,
    is_assigned,
    is_mixed,
    is_stand_in,
    is_styled,
    move_to_objects,
    original_of,
)
from ..surfaces.shading import style_swapper
from ..surfaces.shown_objects import keep_hidden_out
from ..surfaces.traits import elements_where
from .bodiless import is_bodiless
from .channels import drop_unused_copies
from .needs import keep_rest_normals, supply_scene
from .presets import MaterialPreset, load_preset
from .restyler import Restyler
from .slots import assigned_materials, fill_slots, revert_slots
from .swapping import (
    is_instance,
    needs_swaps,
    remove_style_swapper,
    swap_styles,
)

_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD"}


class Outcome(NamedTuple):
    changed: list[Object]
    skipped: dict[Object, str]
    """For each object that keeps its materials, a clause that says why."""


Choice = Callable[[Object, int], MaterialPreset | None]
"""The preset for a slot's number, or None to leave it. What no slot holds takes that of -1."""


def assign_material(
    scene: Scene, objects: Iterable[Object], preset: MaterialPreset | str | Path
) -> Outcome:
    """Restyle every slot of these objects, and of the children of rigs and empties among them."""
    preset = preset if isinstance(preset, MaterialPreset) else load_preset(preset)
    spared = elements_where(lambda traits: not traits.is_solid) - {preset.group}
    surfaces = without_elements(surfaces_among(objects), spared)
    solids = [obj for obj in surfaces if not _shows_no_surface(obj)]
    reasons = {obj: why_not_restyled(obj) for obj in solids or surfaces}
    skipped = {obj: reason for obj, reason in reasons.items() if reason}
    if not (changed := [obj for obj in reasons if obj not in skipped]):
        causes = (f"{obj.name} {reason}." for obj, reason in skipped.items())
        raise UserError(next(causes, "Select an object that has a surface."))
    assign_slots(scene, changed, lambda *_: preset, takes_bodiless=not solids)
    return Outcome(changed, skipped)


def assign_slots(
    scene: Scene, objects: list[Object], choose: Choice, *, takes_bodiless: bool = False
) -> None:
    numbers = [(obj, at) for obj in objects for at in range(-1, len(obj.material_slots) or 1)]
    for preset in {each.name: each for slot in numbers if (each := choose(*slot))}.values():
        supply_scene(scene, preset.checked_group())
    move_to_objects(objects)

    restyler = Restyler(metre(scene), takes_bodiless=takes_bodiless)
    earlier = {obj: remove_style_swapper(obj) for obj in objects}
    replaced = {
        each for obj in objects for each in (*assigned_materials(obj), *earlier[obj].values())
    }
    for obj in objects:
        fill_slots(obj, partial(choose, obj), restyler)
    with paint_lifted(swapped := [*filter(needs_swaps, objects)]):
        for obj, held in held_by(swapped).items():
            swap_styles(obj, held, earlier[obj], partial(choose, obj), restyler)
    _tidy(objects, replaced)
    restyler.name_copies()


def _shows_no_surface(obj: Object) -> bool:
    shown = shown_materials(obj) if needs_swaps(obj) else [s.material for s in obj.material_slots]
    return obj.is_shadow_catcher or (bool(shown) and all(map(is_bodiless, shown)))


def revert_material(objects: Iterable[Object]) -> list[Object]:
    """Give these objects their own materials back. Returns those that changed."""
    changed = [obj for obj in surfaces_among(objects) if can_revert(obj)]
    move_to_objects(changed)
    with paint_lifted(filter(style_swapper, changed)):
        replaced = {new for obj in changed for new in remove_style_swapper(obj).values()}
    for obj in changed:
        replaced.update(assigned_materials(obj))
        revert_slots(obj)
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


def why_not_restyled(obj: Object) -> str:
    if not can_restyle(obj):
        return "is linked. Restyle it in its own file"
    return why_no_swaps(obj) if needs_swaps(obj) else ""


def can_restyle(obj: Object) -> bool:
    override = obj.override_library
    if not obj.is_editable or (override and override.is_system_override):
        return False
    return bool(obj.material_slots) or has_own_data(obj) or is_instance(obj)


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
