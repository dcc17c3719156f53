"""Telling materials that shade themselves through Shader to RGB. To passes, they only glow."""

from bpy.types import Node, NodeTree

from ..library import key_of


def shades_itself(tree: NodeTree | None) -> bool:
    """Our own groups do not count, since they write their colour to an AOV."""
    nodes = [each for each in tree.nodes if not each.mute] if tree and not key_of(tree) else ()
    return any(
        _reads_light(each) or shades_itself(getattr(each, "node_tree", None)) for each in nodes
    )


def _reads_light(node: Node) -> bool:
    return node.type == "SHADERTORGB" and any(each.is_linked for each in node.outputs)
