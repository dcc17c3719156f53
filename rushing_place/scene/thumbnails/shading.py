"""Changes to a model's materials, without which its icon would not look as it does in a game."""

import bpy
import numpy as np
from bpy.types import Material, Mesh, Node, NodeTree

from ...blender.arrays import read_array
from ...blender.links import move_readers
from ...blender.names import PREFIX
from ...blender.tree_builder import TreeBuilder
from ..library import key_of
from ..materials.channels import node_channels, wire_of

_GLASSES = {"BSDF_GLASS", "BSDF_REFRACTION"}


def show_vertex_colours(*, is_imported_bare: bool) -> None:
    """On faces with no material. FBX and OBJ cannot say that one uses them, and leave it pale."""
    for mesh in bpy.data.meshes:
        if name := _painted_colours(mesh):
            if not mesh.materials:
                mesh.materials.append(None)
            for index, material in enumerate(mesh.materials):
                if material is None or (is_imported_bare and _is_blank(material)):
                    mesh.materials[index] = _coloured(material, name)


def blend_glass() -> None:
    """Refraction would show the studio's grey sky. Alpha shows whatever lies behind the icon."""
    trees: list[NodeTree] = [each.node_tree for each in bpy.data.materials if each.node_tree]
    trees += [each for each in bpy.data.node_groups if each.type == "SHADER" and not key_of(each)]
    for node in [node for tree in trees for node in tree.nodes if _is_glass(node)]:
        _blend(node)


def _painted_colours(mesh: Mesh) -> str:
    """The name of its main colour attribute, unless that is ours or all black."""
    layers = [each for each in mesh.color_attributes if not each.name.startswith(PREFIX)]
    layers.sort(key=lambda each: each.name != mesh.color_attributes.default_color_name)
    return layers[0].name if layers and read_array(layers[0].data, "color", 4)[:, :3].any() else ""


def _is_blank(material: Material) -> bool:
    colour = _shader(material).inputs["Base Color"]
    parts = np.array(colour.default_value[:3])
    return not colour.is_linked and bool(np.ptp(parts) < 0.01 and parts.min() >= 0.5)


def _coloured(source: Material | None, name: str) -> Material:
    material = source.copy() if source else bpy.data.materials.new("Vertex Colours")
    builder = TreeBuilder(material.node_tree)
    colours = builder.add("ShaderNodeVertexColor", layer_name=name).outputs["Color"]
    builder.feed(_shader(material).inputs["Base Color"], colours)
    return material


def _shader(material: Material) -> Node:
    return next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def _is_glass(node: Node) -> bool:
    if node.type == "BSDF_PRINCIPLED":
        weight = node.inputs["Transmission Weight"]
        return weight.is_linked or weight.default_value > 0
    return node.type in _GLASSES and node.outputs[0].is_linked


def _blend(node: Node) -> None:
    """It is denser at its rim and where its colour is deep, so it keeps its shape and its hue."""
    builder, channels = TreeBuilder(node.id_data), node_channels(node)
    if node.type in _GLASSES:
        glass, node = node, builder.add("ShaderNodeBsdfPrincipled")
        for name in {"Roughness", "Normal"} & channels.keys():
            builder.feed(node.inputs[name], channels[name])
        builder.feed(node.inputs["Base Color"], channels["Base Colour"])
        move_readers(glass.outputs[0], node.outputs[0])
    weight = node.inputs["Transmission Weight"]
    for link in weight.links:
        builder.tree.links.remove(link)
    weight.default_value = 0
    paleness = builder.add("ShaderNodeRGBToBW", {0: channels["Base Colour"]}).outputs[0]
    rim = builder.add("ShaderNodeLayerWeight", {"Blend": 0.3}).outputs["Facing"]
    clear = builder.math("MULTIPLY", paleness, builder.math("SUBTRACT", 1, rim))
    wires = {0: clear, 2: wire_of(node.inputs["Alpha"]), 3: channels["Alpha"]}
    builder.feed(node.inputs["Alpha"], builder.add("ShaderNodeMix", wires).outputs[0])
