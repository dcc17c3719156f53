"""Making objects show a canvas's paint, and putting them back.

No mesh or material changes. A mixed copy goes in the object's own slots, or in a last modifier.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import bpy
from bpy.types import Material, MaterialSlot, NodesModifier, Object, Scene

from ...blender.bounces import hold_bounces, holds_bounces, release_bounces
from ...blender.names import RP_SLOT_WAS_DATA
from ...blender.objects import with_instanced
from ...errors import UserError, unknown
from ..library import key_of
from ..surfaces.choosing import without_elements
from ..surfaces.held_materials import held_by, why_no_swaps
from ..surfaces.records import is_mixed, is_stand_in, move_to_objects, original_of, source_of
from ..surfaces.shading import style_swapper, swaps_of
from ..surfaces.shown_objects import keep_hidden_out
from ..surfaces.traits import elements_where
from .box import mask_of
from .mixing import mixed, mixed_like
from .replacing import remove_swapper, slot_shows, swap_materials, swapper_of

MODES = ("MATERIAL", "REVEAL", "HIDE")

_SHAPED = {"MESH", "CURVE", "FONT", "CURVES", "POINTCLOUD"}


def can_be_paintable(obj: Object) -> bool:
    is_instance = obj.type == "EMPTY" and bool(obj.instance_collection or obj.modifiers)
    is_slotted = obj.type in {"SURFACE", "META"} and bool(obj.material_slots)
    return obj.type in _SHAPED or is_instance or is_slotted


def is_paintable(obj: Object) -> bool:
    return bool(swapper_of(obj)) or any(is_mixed(slot.material) for slot in obj.material_slots)


def make_paintable(
    scene: Scene,
    canvas: Object,
    objects: Iterable[Object],
    mode: str = "MATERIAL",
    material: Material | None = None,
    only: Material | None = None,
) -> None:
    """Where there is paint, `objects` take `material`, appear (REVEAL) or vanish (HIDE).

    With `only`, just the parts that have that material do, and the rest stay as they are.
    """
    if mode not in MODES:
        raise unknown("mode", mode, MODES)
    if mode == "MATERIAL" and material is None:
        raise UserError("Choose the material that paint should show.")
    if mode == "MATERIAL":  # Paint would fill the clear parts of an element's mesh.
        objects = without_elements(
            objects, elements_where(lambda traits: not traits.shows_its_mesh)
        )
    if not (objects := _editable(filter(can_be_paintable, objects))):
        raise UserError("Select some objects that have surfaces first.")
    other, only = source_of(material) if mode == "MATERIAL" else None, source_of(only)
    shown = held_by(filter(_needs_modifier, objects))
    for obj in shown:
        if reason := why_no_swaps(obj):
            raise UserError(f"{obj.name} {reason}. Make those paintable instead.")
    held: list[Material | None] = [slot.material for obj in objects for slot in obj.material_slots]
    held += [each for found in shown.values() for each in found.seen.values()]
    if only and only not in map(source_of, held):
        raise UserError(f"None of these objects has the material {only.name}.")

    @cache
    def mix(source: Material | None, from_data: bool) -> Material:
        made = mixed(source, mask_of(canvas), mode, other)
        made[RP_SLOT_WAS_DATA] = from_data
        return made

    def replacement(old: Material | None, from_data: bool = False) -> Material | None:
        if only not in (None, source_of(old)):
            return old
        if other and _is_outline(source_of(old)):
            return source_of(old)
        return mix(source_of(old), from_data)

    move_to_objects(objects)
    for obj in objects:
        _fill_slots(obj, replacement, own_only=obj in shown)
        if obj in shown:
            # Where a material and its paintable copy both show, the copy comes last and decides.
            seen, covered = shown[obj]
            swaps = {source_of(old): replacement(seen[old]) for old in sorted(seen, key=is_mixed)}
            swap_materials(obj, swaps, covered)
    keep_hidden_out()
    if other is None and hasattr(scene, "cycles"):
        hold_bounces(scene, "canvas")


def revert_paintable(objects: Iterable[Object]) -> None:
    objects = _editable(filter(is_paintable, objects))
    move_to_objects(objects)
    for obj in objects:
        remove_swapper(obj)
        for slot in obj.material_slots:
            if is_mixed(material := slot.material):
                from_data = material.get(RP_SLOT_WAS_DATA) and slot.link == "OBJECT"
                # After Join, a stylised copy was in the mesh's slot. It now stays in the object's.
                from_data = from_data and not is_stand_in(source_of(material))
                slot.material = None if from_data else source_of(material)
                slot.link = "DATA" if from_data else slot.link
    keep_hidden_out()
    for scene in bpy.data.scenes:
        if (
            holds_bounces(scene, "canvas")
            and scene.is_editable
            and not any(map(is_paintable, with_instanced(scene.objects)))
        ):
            release_bounces(scene, "canvas")


def keep_paint(slot: MaterialSlot, model: Material) -> None:
    """Make a slot that was given another material as paintable as `model` was."""
    if is_mixed(model) and not is_mixed(slot_shows(slot)):
        material = mixed_like(model, slot.material)
        material[RP_SLOT_WAS_DATA] = slot.link == "DATA"
        slot.link = "OBJECT"
        slot.material = material


@contextmanager
def paint_lifted(objects: Iterable[Object]) -> Iterator[None]:
    """For a block that changes which materials reach their modifiers. Paint then takes those."""
    lifted = {obj: swaps_of(modifier) for obj in objects if (modifier := swapper_of(obj))}
    for obj in lifted:
        remove_swapper(obj)
    try:
        yield
    finally:
        for obj, (seen, covered) in held_by(lifted).items():
            models = {original_of(new): new for new in lifted[obj].values() if is_mixed(new)}
            styles = swaps_of(style_swapper(obj))
            # Some parts show only on other frames.
            known = {(old := styles.get(each, each)): old for each in models}
            swaps = {old: _like(models, worn) for old, worn in (known | seen).items()}
            swap_materials(obj, swaps, covered)


def _like(models: dict[Material | None, Material], material: Material | None) -> Material | None:
    if (model := models.get(original_of(material))) is None:
        return material
    return model if source_of(model) == material else mixed_like(model, material)


def _fill_slots(
    obj: Object, replacement: Callable[[Material | None, bool], Material | None], own_only: bool
) -> None:
    for slot in obj.material_slots:
        old = slot.material
        if own_only and slot.link == "DATA":
            continue
        from_data = slot.link == "DATA" or (is_mixed(old) and bool(old.get(RP_SLOT_WAS_DATA)))
        if (new := replacement(old, from_data)) != old:
            slot.link = "OBJECT"
            slot.material = new


def _is_outline(material: Material | None) -> bool:
    return "outline" in key_of(material)


def _needs_modifier(obj: Object) -> bool:
    groups = (each.node_group for each in obj.modifiers if isinstance(each, NodesModifier))
    has_nodes = any(key_of(each) not in ("surface_marks", "head_shape") for each in groups)
    return has_nodes or not obj.material_slots


def _editable(objects: Iterable[Object]) -> list[Object]:
    listed = list(objects)
    for obj in listed:
        if not obj.is_editable or (
            obj.override_library and obj.override_library.is_system_override
        ):
            raise UserError(f"{obj.name} is linked. Make it local, or instance its collection.")
    return listed
