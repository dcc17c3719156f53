"""Sparing the view transform, which is slow, while a look shows none of the picture's colours."""

from collections.abc import Sequence

from bpy.types import Node, NodeTree, Scene

from ...blender.links import move_readers, relink, source_of
from ...blender.names import RP_ROLE
from ...blender.tree_builder import TreeBuilder
from .host_tree import find_look_tree, with_role
from .row import SKIP_VIEW, picture_input


def is_all_ours(row: Sequence[Node]) -> bool:
    """Whether no node of the user's lies in a row, or reads what a skip would change in it.

    The nodes that write layers count as the user's.
    """
    changed = (node for node in row if node.get(RP_ROLE) in ("effect", SKIP_VIEW))
    readers = {link.to_node for node in changed for each in node.outputs for link in each.links}
    return all(RP_ROLE in node for node in row) and readers <= set(row)


def is_view_skipped(scene: Scene) -> bool:
    """If so, nothing that works on the picture's tones changes the drawing."""
    return with_role(find_look_tree(scene), SKIP_VIEW) is not None


def skip_view(levels: Node, exposure: Node) -> bool:
    """Return whether a node was added."""
    tree, source = levels.id_data, source_of(picture_input(levels))
    if source and source.node.get(RP_ROLE) == SKIP_VIEW:
        return False
    restore_view(tree)  # A new stack is linked past it.
    wires = {"Switch": True, "False": source, "True": exposure.outputs[0]}
    switch = TreeBuilder(tree).add("GeometryNodeSwitch", wires, input_type="RGBA")
    switch[RP_ROLE], switch.label = SKIP_VIEW, "Skip View Transform"
    relink(switch.outputs[0], picture_input(levels))
    return True


def restore_view(tree: NodeTree) -> None:
    if switch := with_role(tree, SKIP_VIEW):
        move_readers(switch.outputs[0], source_of(picture_input(switch)))
        tree.nodes.remove(switch)
