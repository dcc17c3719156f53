"""Restyling what no slot holds: a collection's instance, and what geometry nodes set."""

from bpy.types import Material, Modifier, Object

from ...blender.names import RP_CANVAS_SWAPS, RP_STYLE_SWAPS
from ...blender.objects import instanced
from ..canvas.replacing import remove_modifier, shown_materials, swapping_group
from ..library import key_of
from ..sight.reading import is_element


def is_instance(obj: Object) -> bool:
    return obj.type == "EMPTY" and instanced(obj) is not None


def style_swapper(obj: Object) -> Modifier | None:
    groups = ((each, getattr(each, "node_group", None)) for each in obj.modifiers)
    return next((each for each, group in groups if group and RP_STYLE_SWAPS in group), None)


def remove_style_swapper(obj: Object) -> list[Material]:
    """Returns the materials that it put in."""
    modifier = style_swapper(obj)
    nodes = modifier.node_group.nodes if modifier else ()
    styled = [node.inputs["New"].default_value for node in nodes if node.type == "REPLACE_MATERIAL"]
    if modifier:
        remove_modifier(obj, modifier)
    return list(filter(None, styled))


def unslotted_materials(obj: Object) -> list[Material | None]:
    """Those that it shows, if its slots may not decide them. Elements and lines are left out."""
    groups = [each.node_group for each in obj.modifiers if each.type == "NODES"]
    if not is_instance(obj) and not any(
        g and not key_of(g) and RP_CANVAS_SWAPS not in g for g in groups
    ):
        return []
    own = [slot.material for slot in obj.material_slots if slot.link == "OBJECT"]
    return [each for each in shown_materials(obj) if not is_element(each) and each not in own]


def swap_styles(obj: Object, swaps: dict[Material | None, Material | None]) -> None:
    tree = swapping_group("Styled", obj, swaps)
    tree[RP_STYLE_SWAPS] = True
    modifier = obj.modifiers.new("Styled", "NODES")
    modifier.node_group, modifier.show_group_selector = tree, False
