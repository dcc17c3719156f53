"""The plain materials that people and cloth start with."""

import bpy
from bpy.types import Material, Node, NodeTree

from ...blender.names import RP_PLAIN, RP_SHADE

# Linear colour, and roughness.
_PLAIN = {
    "Plastic": ((0.8, 0.78, 0.74), 0.35),
    "Clothes": ((0.03, 0.035, 0.05), 0.85),
    "Leather": ((0.09, 0.04, 0.02), 0.5),
    "Paper": ((0.9, 0.9, 0.87), 0.8),
    "Ribbon": ((0.45, 0.012, 0.018), 0.45),
}
_CROWD_COLOURS = [(0.02, 0.025, 0.05), (0.3, 0.22, 0.13), (0.015, 0.015, 0.016), (0.13, 0.14, 0.15)]


def plain_material(name: str) -> Material:
    """The file's material of this kind, which is made if there is none."""
    materials = bpy.data.materials
    # An artist's copies have the property too, so prefer the one with the original name.
    if found := [each for each in materials if each.get(RP_PLAIN) == name and not each.library]:
        return min(found, key=lambda each: each.name != name)
    material = materials.new(name)
    material[RP_PLAIN] = name
    colour, roughness = _PLAIN[name.removeprefix("Crowd ")]
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = material.diffuse_color = (*colour, 1)
    shader.inputs["Roughness"].default_value = material.roughness = roughness
    if name == "Crowd Clothes":
        _vary(material.node_tree, shader)
    return material


def _vary(tree: NodeTree, shader: Node) -> None:
    shade, palette = tree.nodes.new("ShaderNodeAttribute"), tree.nodes.new("ShaderNodeValToRGB")
    shade.attribute_type, shade.attribute_name = "INSTANCER", RP_SHADE
    shade.location, palette.location = (-700, 100), (-500, 100)
    palette.color_ramp.interpolation = "CONSTANT"
    stops = palette.color_ramp.elements
    stops.remove(stops[1])
    for index, colour in enumerate(_CROWD_COLOURS):
        stop = stops.new(index / len(_CROWD_COLOURS)) if index else stops[0]
        stop.color = (*colour, 1)
    tree.links.new(shade.outputs["Fac"], palette.inputs[0])
    tree.links.new(palette.outputs[0], shader.inputs["Base Color"])
