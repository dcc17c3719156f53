"""Which of the colour and light passes a file's materials can write to.

Geometry nodes, overrides and instances can bring any material into the picture, so all count.
"""

from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import Node, NodeTree

from ...blender.links import Reached
from ...blender.names import RP_PAINTED
from .opacity import value_span

_MATT = {
    *("BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "BSDF_TRANSPARENT", "BSDF_RAY_PORTAL", "BSDF_SHEEN"),
    *("SUBSURFACE_SCATTERING", "EMISSION", "HOLDOUT", "MIX_SHADER", "ADD_SHADER"),
    *("VOLUME_ABSORPTION", "VOLUME_SCATTER", "VOLUME_COEFFICIENTS", "PRINCIPLED_VOLUME"),
    *("GROUP", "GROUP_INPUT", "REROUTE"),
}
_REFLECTING = {"BSDF_GLOSSY", "BSDF_METALLIC", "EEVEE_SPECULAR"}


class Finishes(NamedTuple):
    has_metal: bool = False
    has_glass: bool = False
    has_paint: bool = False


def finishes_in_file() -> Finishes:
    # A library can gain any material after the shot is saved.
    if any(each.library for each in (*bpy.data.materials, *bpy.data.meshes, *bpy.data.collections)):
        return Finishes(True, True, True)

    @cache
    def of_tree(tree: NodeTree) -> set[Finishes]:
        if tree.library:
            return {Finishes(True, True, True)}
        groups = (each.node_tree for each in tree.nodes if each.type == "GROUP")
        return {*map(_of_node, tree.nodes)}.union(*map(of_tree, filter(None, groups)))

    trees = [each.node_tree for each in bpy.data.materials if each.users and each.node_tree]
    return Finishes(*map(any, zip(*{Finishes()}.union(*map(of_tree, trees)), strict=True)))


def _of_node(node: Node) -> Finishes:
    if node.type == "OUTPUT_AOV":
        return Finishes(has_paint=node.aov_name == RP_PAINTED)
    if node.type in _MATT or not any(each.type == "SHADER" for each in node.outputs):
        return Finishes()
    if node.type == "BSDF_PRINCIPLED":
        metal, glass = (
            value_span(Reached(node.inputs[name])).most > 0
            for name in ("Metallic", "Transmission Weight")
        )
        return Finishes(metal or glass, glass)  # EEVEE counts refraction as gloss.
    return Finishes(True, node.type not in _REFLECTING)
