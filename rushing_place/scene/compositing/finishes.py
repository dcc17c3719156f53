"""Which of the colour and light passes a file's materials can write to.

Geometry nodes, overrides and instances can bring any material into the picture, so all count.
"""

from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import Node, NodeTree

from ...blender.libraries import links_from_libraries
from ...blender.links import Reached
from ...blender.names import RP_PAINTED
from .opacity import Span, value_span

_MATT = {
    *("BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "BSDF_TRANSPARENT", "BSDF_RAY_PORTAL"),
    *("SUBSURFACE_SCATTERING", "EMISSION", "HOLDOUT", "MIX_SHADER", "ADD_SHADER"),
    *("VOLUME_ABSORPTION", "VOLUME_SCATTER", "VOLUME_COEFFICIENTS", "PRINCIPLED_VOLUME"),
    *("GROUP", "GROUP_INPUT", "REROUTE"),
}
_REFLECTING = {"BSDF_GLOSSY", "BSDF_METALLIC", "EEVEE_SPECULAR"}
_MOST_SHEEN = 0.12
"""The most that plastic or lacquer reflects head on. That is no part of its colour."""


class Finishes(NamedTuple):
    has_metal: bool = False
    has_glass: bool = False
    has_paint: bool = False


def finishes_in_file() -> Finishes:
    if links_from_libraries():
        return Finishes(True, True, True)

    @cache
    def of_tree(tree: NodeTree) -> set[Finishes]:
        groups = (each.node_tree for each in tree.nodes if each.type == "GROUP")
        return {*map(_of_node, tree.nodes)}.union(*map(of_tree, filter(None, groups)))

    trees = [each.node_tree for each in bpy.data.materials if each.users and each.node_tree]
    return Finishes(*map(any, zip(*{Finishes()}.union(*map(of_tree, trees)), strict=True)))


def _of_node(node: Node) -> Finishes:
    if node.type == "OUTPUT_AOV":
        return Finishes(has_paint=node.aov_name == RP_PAINTED)
    if node.type in _MATT or not any(each.type == "SHADER" for each in node.outputs):
        return Finishes()
    if node.type == "BSDF_SHEEN":  # Cycles counts the older velvet as gloss.
        return Finishes(has_metal=node.distribution == "ASHIKHMIN")
    if node.type == "BSDF_PRINCIPLED":
        glass = _span(node, "Transmission Weight").most > 0
        return Finishes(glass or _mirrors(node), glass)  # EEVEE counts refraction as gloss.
    return Finishes(True, node.type not in _REFLECTING)


def _mirrors(principled: Node) -> bool:
    """Importers of the specular workflow make metal by a high IOR, and not by Metallic."""

    def reflected(weight: str, ior: str) -> float:
        ends = (max(each, 0) for each in _span(principled, ior))
        return _span(principled, weight).most * max(((n - 1) / (n + 1)) ** 2 for n in ends)

    if any(_span(principled, name).most > 0 for name in ("Metallic", "Thin Film Thickness")):
        return True
    sheen = 2 * reflected("Specular IOR Level", "IOR") + reflected("Coat Weight", "Coat IOR")
    return sheen > _MOST_SHEEN


def _span(node: Node, name: str) -> Span:
    socket = node.inputs[name]
    if socket.is_linked or node.id_data.animation_data:
        return value_span(Reached(socket))
    return Span(socket.default_value, socket.default_value)  # A file may have thousands.
