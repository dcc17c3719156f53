"""Materials that shade themselves through Shader to RGB, as those of VRM and MMD models do."""

from bpy.types import Node, NodeSocket, NodeTree

from ...blender.links import source_of
from ...blender.tree_builder import TreeBuilder, Wire
from ..compositing.own_shading import shades_itself
from .channels import channels_of, copy_group

_GLOSS = {"BSDF_GLOSSY", "BSDF_METALLIC", "EEVEE_SPECULAR"}


def light_fully(tree: NodeTree) -> None:
    """Give the material full white light and no gloss, so that it shows its own colour.

    This changes the tree and copies its groups, so it is only ever given a copy of a material.
    """
    for node in list(tree.nodes):
        if node.type == "GROUP" and shades_itself(node.node_tree):
            light_fully(copy_group(node))
        elif node.type == "SHADERTORGB" and not node.mute:
            builder, seen = TreeBuilder(tree), _in_full_light(node)
            for output, wire in zip(node.outputs, seen, strict=True):
                source = _as_socket(builder, wire, node)
                for target in [link.to_socket for link in output.links]:
                    tree.links.new(source, target)
            tree.nodes.remove(node)


def _in_full_light(node: Node) -> tuple[Wire, Wire]:
    """Its colour and its alpha."""
    source = source_of(node.inputs[0])
    if source and source.node.type in _GLOSS:
        return (0, 0, 0), 1.0
    channels = channels_of(node.inputs[0])
    colour = channels.get("Base Colour", (1, 1, 1))
    # A plain grey is there only to measure the light.
    is_grey = isinstance(colour, tuple) and min(colour[:3]) == max(colour[:3]) >= 0.5
    return (1, 1, 1) if is_grey else colour, channels.get("Alpha", 1.0)


def _as_socket(builder: TreeBuilder, wire: Wire, beside: Node) -> NodeSocket:
    if isinstance(wire, NodeSocket):
        return wire
    kind = "ShaderNodeValue" if isinstance(wire, float) else "ShaderNodeRGB"
    held = builder.add(kind, label="In Full Light", location=beside.location_absolute).outputs[0]
    builder.feed(held, wire)
    return held
