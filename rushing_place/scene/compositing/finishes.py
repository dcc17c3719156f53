"""Which passes and AOVs a file's materials can write to.

Geometry nodes, overrides and instances can bring any material into the picture, so all count.
"""

from functools import cache
from typing import NamedTuple

import bpy
from bpy.types import Node, NodeLink, NodeTree

from ...blender.libraries import links_from_libraries
from ...blender.links import Reached
from ...blender.names import RP_KEY, RP_PAINTED, RP_REST_OFFSET
from .opacity import Span, value_span

_MATT = {
    *("BSDF_DIFFUSE", "BSDF_TRANSLUCENT", "BSDF_TRANSPARENT", "BSDF_RAY_PORTAL"),
    *("SUBSURFACE_SCATTERING", "MIX_SHADER", "ADD_SHADER"),
    *("VOLUME_ABSORPTION", "VOLUME_SCATTER", "VOLUME_COEFFICIENTS", "PRINCIPLED_VOLUME"),
    *("GROUP", "GROUP_INPUT", "REROUTE"),
}
_REFLECTING = {"BSDF_GLOSSY", "BSDF_METALLIC", "EEVEE_SPECULAR"}
OVERRIDE_KEY = "rest_material"
"""That of the extra layers' material, which is never in the picture."""
_MOST_SHEEN = 0.12
"""The most that plastic or lacquer reflects head on. That is no part of its colour."""


class Finishes(NamedTuple):
    has_metal: bool = False
    has_glass: bool = False
    has_paint: bool = False
    has_emission: bool = False
    has_offsets: bool = False
    """Whether a material may move its rest position."""
    has_holdout: bool = False


def finishes_in_file() -> Finishes:
    if links_from_libraries():
        return Finishes(*[True] * len(Finishes._fields))

    @cache
    def of_tree(tree: NodeTree) -> set[Finishes]:
        groups = (each.node_tree for each in tree.nodes if each.type == "GROUP")
        own = {*map(_of_node, tree.nodes), Finishes(has_emission=any(map(_glows, tree.links)))}
        return own.union(*map(of_tree, filter(None, groups)))

    used = [each for each in bpy.data.materials if each.users and each.get(RP_KEY) != OVERRIDE_KEY]
    trees = [each.node_tree for each in used if each.node_tree]
    return Finishes(*map(any, zip(*{Finishes()}.union(*map(of_tree, trees)), strict=True)))


def _glows(link: NodeLink) -> bool:
    """A colour that stands in for a shader is emission."""
    return link.to_socket.type == "SHADER" and link.from_socket.type != "SHADER"


def _of_node(node: Node) -> Finishes:
    if node.type == "OUTPUT_AOV":
        name = node.aov_name
        return Finishes(has_paint=name == RP_PAINTED, has_offsets=name == RP_REST_OFFSET)
    if node.type in ("EMISSION", "HOLDOUT"):
        return Finishes(has_emission=node.type == "EMISSION", has_holdout=node.type == "HOLDOUT")
    if node.type in _MATT or not any(each.type == "SHADER" for each in node.outputs):
        return Finishes()
    if node.type == "BSDF_SHEEN":  # Cycles counts the older velvet as gloss.
        return Finishes(has_metal=node.distribution == "ASHIKHMIN")
    if node.type == "BSDF_PRINCIPLED":
        glass = span_of(node, "Transmission Weight").most > 0
        # EEVEE counts refraction as gloss.
        return Finishes(glass or _mirrors(node), glass, has_emission=_emits(node))
    return Finishes(True, node.type not in _REFLECTING, has_emission="BSDF" not in node.type)


def _emits(principled: Node) -> bool:
    """Its strength is 0 by default. In older files it is 1, and the colour is black."""
    colour = Reached(principled.inputs["Emission Color"])
    return any(span_of(principled, "Emission Strength")) and any(value_span(colour))


def _mirrors(principled: Node) -> bool:
    """Importers of the specular workflow make metal by a high IOR, and not by Metallic."""

    def reflected(weight: str, ior: str) -> float:
        ends = (max(each, 0) for each in span_of(principled, ior))
        return span_of(principled, weight).most * max(((n - 1) / (n + 1)) ** 2 for n in ends)

    if any(span_of(principled, name).most > 0 for name in ("Metallic", "Thin Film Thickness")):
        return True
    sheen = 2 * reflected("Specular IOR Level", "IOR") + reflected("Coat Weight", "Coat IOR")
    return sheen > _MOST_SHEEN


def span_of(node: Node, name: str) -> Span:
    socket = node.inputs[name]
    if socket.is_linked or node.id_data.animation_data:
        return value_span(Reached(socket))
    return Span(socket.default_value, socket.default_value)  # A file may have thousands.
