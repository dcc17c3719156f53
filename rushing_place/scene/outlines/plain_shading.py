"""Standing a Principled BSDF in for our shaders while a model is exported.

Engines cannot run them, and the glTF exporter would follow their countless paths for hours.
"""

from collections.abc import Iterable
from contextlib import ExitStack

from bpy.types import Node, NodeTree, Object

from ...blender.links import move_readers, relink, source_of
from ...blender.tree_builder import TreeBuilder
from ..library import key_of

_INPUTS = {"Base Colour": "Base Color", "Colour": "Base Color", "Emission": "Emission Color"} | {
    name: name for name in ("Alpha", "Normal", "Roughness", "Metallic")
}


def shade_plainly(undo: ExitStack, objects: Iterable[Object]) -> None:
    materials = {slot.material for obj in objects for slot in obj.material_slots}
    trees = [each.node_tree for each in materials if each and each.node_tree]
    for tree in trees:
        for node in [each for each in tree.nodes if getattr(each, "node_tree", None)]:
            if _is_our_shader(node):
                _stand_in(undo, tree, node)
            elif not key_of(node.node_tree) and node.node_tree not in trees:
                trees.append(node.node_tree)


def _is_our_shader(node: Node) -> bool:
    return bool(key_of(node.node_tree) and node.outputs and node.outputs[0].type == "SHADER")


def _stand_in(undo: ExitStack, tree: NodeTree, node: Node) -> None:
    # One that wraps another shader is passed by. A reroute keeps its readers apart meanwhile.
    wrapped = next((each for each in node.inputs if each.type == "SHADER"), None)
    plain = TreeBuilder(tree).add("NodeReroute" if wrapped else "ShaderNodeBsdfPrincipled")
    undo.callback(tree.nodes.remove, plain)
    if wrapped:
        relink(source_of(wrapped), plain.inputs[0])
    else:
        plain.inputs["Emission Color"].default_value = 0, 0, 0, 1
        plain.inputs["Emission Strength"].default_value = 1
        for socket in [each for each in node.inputs if each.name in _INPUTS]:
            plain.inputs[_INPUTS[socket.name]].default_value = socket.default_value
            relink(source_of(socket), plain.inputs[_INPUTS[socket.name]])
    move_readers(node.outputs[0], plain.outputs[0])
    undo.callback(move_readers, plain.outputs[0], node.outputs[0])
