"""Passing a material through the look-through's group, and taking that out again.

The material itself gains the node, and not a copy, so edits made meanwhile are never lost.
"""

from bpy.types import Node, NodeSocket, NodeTree

from ...blender.names import RP_FOR_EXPORT
from ...blender.tree_builder import TreeBuilder

# Nodes are known by name, which alone survives the canvas's copying.
_NAME = "RP Look-through"


def is_opening(node: Node) -> bool:
    """Whether `open_tree` added it. It lies between its first input and its first output."""
    return bool(node.name.startswith(_NAME))


def open_tree(tree: NodeTree, group: NodeTree) -> None:
    close_tree(tree)
    builder, shown = TreeBuilder(tree), None
    for output in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]:
        surface = output.inputs["Surface"]
        if surface.links and not surface.links[0].is_muted and RP_FOR_EXPORT not in output:
            node = builder.add("ShaderNodeGroup", node_tree=group, label="Look-through")
            shown = _insert(builder, node, surface).outputs["Shown"]
    # Fade the AOVs with the surface, since Cycles writes them even where it is transparent.
    for output in [node for node in tree.nodes if shown and node.type == "OUTPUT_AOV"]:
        for socket in [each for each in output.inputs if each.links]:
            kind = "ShaderNodeMath" if socket.type == "VALUE" else "ShaderNodeVectorMath"
            _insert(builder, builder.add(kind, {1: shown}, operation="MULTIPLY"), socket)


def close_tree(tree: NodeTree) -> NodeTree | None:
    """Returns the group that the tree passed through, if any."""
    group = None
    for node in [node for node in tree.nodes if is_opening(node)]:
        group = getattr(node, "node_tree", group)
        sources = [link.from_socket for link in node.inputs[0].links] if node.inputs else []
        targets = [link.to_socket for link in node.outputs[0].links] if sources else []
        tree.nodes.remove(node)
        for target in targets:
            tree.links.new(sources[0], target)
    return group


def _insert(builder: TreeBuilder, node: Node, socket: NodeSocket) -> Node:
    node.name, node.hide = _NAME, True
    x, y = socket.node.location_absolute
    node.location = x, y + 50
    builder.feed(node.inputs[0], socket.links[0].from_socket)
    builder.feed(socket, node.outputs[0])
    return node
