"""Sparing the view transform, which is slow, while a look shows none of the picture's colours."""

from collections.abc import Sequence

from bpy.types import Node, NodeTree

from ...blender.links import move_readers, relink, source_of
from ...blender.names import RP_ROLE
from ...blender.tree_builder import TreeBuilder
from .host_tree import with_role

SKIP_VIEW = "skip_view"
"""The role of a switch before Levels."""


def has_other_readers(nodes: Sequence[Node]) -> bool:
    """Whether the user's nodes, or the layers that the look writes, read any of these effects."""
    links = (link for node in nodes for output in node.outputs for link in output.links)
    return any(link.to_node.get(RP_ROLE) not in ("effect", "finish") for link in links)


def skip_view(levels: Node, exposure: Node) -> bool:
    """Return whether a node was added."""
    tree, source = levels.id_data, source_of(levels.inputs["Image"])
    role = source.node.get(RP_ROLE) if source else None
    if role != SKIP_VIEW:
        restore_view(tree)
    if role != "displayed":  # It is skipped already, or a node of the user's lies between.
        return False
    wires = {"Switch": True, "False": source, "True": exposure.outputs[0]}
    switch = TreeBuilder(tree).add("GeometryNodeSwitch", wires, input_type="RGBA")
    switch[RP_ROLE], switch.label = SKIP_VIEW, "Skip View Transform"
    relink(switch.outputs[0], levels.inputs["Image"])
    return True


def restore_view(tree: NodeTree) -> None:
    if switch := with_role(tree, SKIP_VIEW):
        move_readers(switch.outputs[0], source_of(switch.inputs["False"]))
        tree.nodes.remove(switch)
