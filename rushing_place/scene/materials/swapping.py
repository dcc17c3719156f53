"""Restyling what no slot holds: a collection's instance, and what geometry nodes set."""

from collections.abc import Mapping

from bpy.types import Material, Object

from ...blender.names import RP_CANVAS_SWAPS, RP_STYLE_SWAPS
from ...blender.objects import instanced
from ..canvas.replacing import remove_modifier, swapping_group
from ..library import key_of
from ..sight.reading import is_element
from ..surfaces.held_materials import seen_materials, slots_hide_others, why_no_swaps
from ..surfaces.records import is_assigned, mesh_materials, unslotted_record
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


def needs_only_swaps(obj: Object) -> bool:
    """Whether its slots must be left out of it."""
    return needs_swaps(obj) and (is_instance(obj) or slots_hide_others(obj))


def why_not_swapped(obj: Object) -> str:
    if not needs_swaps(obj):
        return ""
    slots = (each for each in obj.material_slots if each.link == "OBJECT" and each.material)
    if not all(map(is_assigned, slots)) and not style_swapper(obj) and slots_hide_others(obj):
        return "has a material that is linked to the object, which would cover what it scatters"
    return why_no_swaps(obj)


def unslotted_materials(obj: Object) -> dict[Material | None, Material | None]:
    """Those that its slots may not decide, each with the one that is seen in its place.

    Elements and lines are left out.
    """
    own = [slot.material for slot in obj.material_slots if slot.link == "OBJECT"]
    seen = seen_materials(obj) if needs_swaps(obj) else {}
    return {old: worn for old, worn in seen.items() if not is_element(old) and old not in own}


def swap_styles(
    obj: Object,
    sources: Mapping[Material | None, Material | None],
    choose: SlotChoice,
    restyler: Restyler,
) -> None:
    """Put a stylised copy of each source in the place of its key."""
    own, swaps = [*mesh_materials(obj)], {}
    for old, source in sources.items():
        preset = choose(own.index(old) if old in own else -1)
        colours = "" if source else colour_attribute(obj.data)
        swaps[old] = restyler.restyled(source, preset, colours, unslotted_record(source))
    tree = swapping_group("Styled", obj, swaps)
    tree[RP_STYLE_SWAPS] = True
    modifier = obj.modifiers.new("Styled", "NODES")
    modifier.node_group, modifier.show_group_selector = tree, False
