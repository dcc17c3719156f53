"""Which of our groups shades a material."""

from bpy.types import Material, Modifier, Node, Object

from ...blender.names import RP_STYLE_SWAPS
from ...blender.objects import swapping_modifier
from ..library import key_of
from .opening import is_opening


def styled_node(material: Material | None) -> Node | None:
    """The node of one of our groups that shades the material, or None."""
    tree = material.node_tree if material else None
    output = tree.get_output_node("ALL") or tree.get_output_node("EEVEE") if tree else None
    nodes = [link.from_node for link in output.inputs["Surface"].links] if output else []
    if nodes and is_opening(nodes[0]):
        nodes = [link.from_node for link in nodes[0].inputs[0].links]
    return next((node for node in nodes if key_of(getattr(node, "node_tree", None))), None)


def material_keys(obj: Object) -> set[str]:
    nodes = (styled_node(slot.material) for slot in obj.material_slots)
    return {key_of(node.node_tree) for node in nodes if node}


def active_style(obj: Object | None) -> Material | None:
    """The active material, or else the first that a modifier gives a collection's instance."""
    if obj is None:
        return None
    return obj.active_material or next(iter(swaps_of(style_swapper(obj)).values()), None)


def style_swapper(obj: Object) -> Modifier | None:
    return swapping_modifier(obj, RP_STYLE_SWAPS)


def swaps_of(modifier: Modifier | None) -> dict[Material | None, Material]:
    """For each material that it replaces, the new one."""
    nodes = modifier.node_group.nodes if modifier else ()
    inputs = (node.inputs for node in nodes if node.type == "REPLACE_MATERIAL")
    pairs = ((each["Old"].default_value, each["New"].default_value) for each in inputs)
    return {old: new for old, new in pairs if new}
