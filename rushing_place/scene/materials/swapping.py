"""Restyling what no slot holds: a collection's instance, and what geometry nodes set."""

from collections.abc import Mapping

from bpy.types import Material, Object

from ...blender.names import RP_CANVAS_SWAPS, RP_STYLE_SWAPS
from ...blender.objects import instanced
from ..canvas.replacing import Swaps, remove_modifier, swapping_group
from ..library import key_of
from ..sight.reading import is_element
from ..surfaces.held_materials import Held
from ..surfaces.records import is_assigned, mesh_materials, original_of, source_of, unslotted_record
from ..surfaces.shading import style_swapper, swaps_of
from .restyler import Restyler
from .slots import SlotChoice, colour_attribute


def is_instance(obj: Object) -> bool:
    return obj.type == "EMPTY" and instanced(obj) is not None


def remove_style_swapper(obj: Object) -> dict[Material | None, Material]:
    """Returns its swaps."""
    swaps = swaps_of(modifier := style_swapper(obj))
    if modifier:
        remove_modifier(obj, modifier)
    return swaps


def needs_swaps(obj: Object) -> bool:
    """Whether it may show materials that its slots do not decide."""
    groups = [each.node_group for each in obj.modifiers if each.type == "NODES"]
    signs = (RP_CANVAS_SWAPS, RP_STYLE_SWAPS)
    theirs = (g for g in groups if g and not key_of(g) and not any(each in g for each in signs))
    return is_instance(obj) or any(theirs)


def _sources(obj: Object, seen: Swaps, earlier: Mapping[Material | None, Material]) -> Swaps:
    """For each material that it shows, the one to restyle. Elements and lines are left out.

    That is the copy in its slot or among its `earlier` swaps, so that tuned values stay.
    """
    slots = zip(mesh_materials(obj), obj.material_slots, strict=False)
    slotted = {own: source_of(slot.material) for own, slot in slots if is_assigned(slot)}
    found = {}
    for old, worn in seen.items():
        is_current = old in earlier and original_of(earlier[old]) == original_of(worn)
        found[old] = slotted.get(old) or (earlier[old] if is_current else worn)
    return {old: source for old, source in found.items() if not is_element(old)}


def swap_styles(
    obj: Object,
    held: Held,
    earlier: Mapping[Material | None, Material],
    choose: SlotChoice,
    restyler: Restyler,
) -> None:
    own, swaps = [*mesh_materials(obj)], {}
    for old, source in _sources(obj, held.seen, earlier).items():
        preset = choose(own.index(old) if old in own else -1)
        colours = "" if source else colour_attribute(obj.data)
        swaps[old] = restyler.restyled(source, preset, colours, unslotted_record(source))
    if not swaps:
        return
    tree = swapping_group("Styled", obj, swaps, held.covered)
    tree[RP_STYLE_SWAPS] = True
    modifier = obj.modifiers.new("Styled", "NODES")
    modifier.node_group, modifier.show_group_selector = tree, False
