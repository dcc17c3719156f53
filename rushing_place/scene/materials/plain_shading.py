"""Standing a Principled BSDF in for our shaders while a model is exported.

Engines cannot run them, and the glTF exporter would follow their countless paths for hours.
"""

from collections.abc import Iterable

import bpy
from bpy.types import Material, Node, NodeTree

from ...blender.links import move_readers, relink, source_of
from ...blender.names import RP_STANDS_FOR
from ...blender.tree_builder import TreeBuilder
from ..library import key_of

_INPUTS = {"Base Colour": "Base Color", "Colour": "Base Color", "Emission": "Emission Color"} | {
    name: name for name in ("Alpha", "Normal", "Roughness", "Metallic")
}


def shade_plainly(materials: Iterable[Material | None]) -> None:
    for tree in _trees_of(materials):
        for node in [each for each in tree.nodes if _is_our_shader(each)]:
            if node.outputs[0].is_linked:
                _stand_in(tree, node)


def shade_as_before() -> None:
    """It goes by the stand-ins' own marks, so it is safe whatever was deleted meanwhile."""
    for tree in _trees_of(bpy.data.materials):
        for plain in [each for each in tree.nodes if RP_STANDS_FOR in each]:
            if node := tree.nodes.get(plain[RP_STANDS_FOR]):
                move_readers(plain.outputs[0], node.outputs[0])
            tree.nodes.remove(plain)


def _trees_of(materials: Iterable[Material | None]) -> list[NodeTree]:
    """With the user's own groups in them."""
    trees: list[NodeTree] = [each.node_tree for each in set(materials) if each and each.node_tree]
    for tree in trees:
        groups = {getattr(each, "node_tree", None) for each in tree.nodes}
        trees += [each for each in groups if each and not key_of(each) and each not in trees]
    return trees


def _is_our_shader(node: Node) -> bool:
    group = getattr(node, "node_tree", None)
    return bool(group and key_of(group) and node.outputs and node.outputs[0].type == "SHADER")


def _stand_in(tree: NodeTree, node: Node) -> None:
    # One that wraps another shader is passed by. A reroute keeps its readers apart meanwhile.
    wrapped = next((each for each in node.inputs if each.type == "SHADER"), None)
    plain = TreeBuilder(tree).add("NodeReroute" if wrapped else "ShaderNodeBsdfPrincipled")
    plain[RP_STANDS_FOR] = node.name
    if wrapped:
        relink(source_of(wrapped), plain.inputs[0])
    else:
        plain.inputs["Emission Color"].default_value = 0, 0, 0, 1
        plain.inputs["Emission Strength"].default_value = 1
        for socket in [each for each in node.inputs if each.name in _INPUTS]:
            plain.inputs[_INPUTS[socket.name]].default_value = socket.default_value
            relink(source_of(socket), plain.inputs[_INPUTS[socket.name]])
    move_readers(node.outputs[0], plain.outputs[0])
