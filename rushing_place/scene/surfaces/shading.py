"""Which of our groups shades a material."""

from bpy.types import Material, Node, Object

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
