"""Following the picture back through a look's row of nodes."""

from bpy.types import Node, NodeSocket

from ...blender.names import RP_KEY, RP_ROLE

SKIP_VIEW = "skip_view"
"""The role of a switch before Levels."""


def picture_input(node: Node) -> NodeSocket:
    if node.get(RP_ROLE) == SKIP_VIEW:
        return node.inputs["False"]
    # An artist may have put other sockets before an effect's picture.
    is_ours = RP_KEY in (getattr(node, "node_tree", None) or ())
    return node.inputs["Image"] if is_ours and "Image" in node.inputs else node.inputs[0]
