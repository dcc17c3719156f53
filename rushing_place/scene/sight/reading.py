"""What a material lets through, and its colour, read from its nodes without changing them."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from bpy.types import Material, Node, NodeTree

from ...blender.links import Reached, source_of
from ...blender.names import RP_PAINTABLE
from ..canvas.mixing import can_vanish
from ..compositing.alpha_textures import Lookup, alpha_texture
from ..compositing.opacity import material_output, opacity, users_origin
from ..library import key_of
from ..surfaces import records
from ..surfaces.shading import styled_node
from ..surfaces.traits import element_traits

CLEAR = 1
"""In the shadow mask, a face whose alpha is even, and stands first. Others number openings."""
SEEN = 0.5
_COLOURS = ("Base Colour", "Base Color", "Color")
_FARTHEST = 200  # nodes to look through for a colour's texture


class LineKind(IntEnum):
    SOLID = 0
    UNFILLED = 1
    """What is behind it shows, so it has fins and no shell."""
    CULLED = 2
    NONE = 3


class Cut(NamedTuple):
    """A surface is there where its texture lies between two levels."""

    lookup: Lookup
    low: float
    high: float


class Painted(NamedTuple):
    """A canvas makes it appear or vanish."""

    mask: NodeTree
    is_revealed: bool


class Sight(NamedTuple):
    kind: LineKind = LineKind.SOLID
    """Where it is not cut out."""
    is_clear: bool = False
    cut: Cut | None = None
    painted: Painted | None = None


def sight_of(shown: Material | None) -> Sight:
    """Our own elements and hulls tell rays what they need by attributes, and count as solid."""
    painted = None
    if shown and can_vanish(shown) and (recipe := shown[RP_PAINTABLE]).get("mask"):
        painted = Painted(recipe["mask"], recipe["mode"] == "REVEAL")
    material = records.source_of(shown)
    if material is None or is_element(material):
        return Sight(painted=painted)
    least, most = opacity(material)
    kind = LineKind.CULLED if material.use_backface_culling else LineKind.SOLID
    if least < SEEN <= most and (cut := _cut(material)):
        return Sight(kind, False, cut, painted)
    if least < 1:
        kind = LineKind.NONE if most == 0 else max(kind, LineKind.UNFILLED)
    return Sight(kind, most < SEEN, None, painted)


def is_element(material: Material | None) -> bool:
    node = styled_node(material)
    return bool(key_of(material) or (node and key_of(node.node_tree) in element_traits()))


def colour_of(shown: Material | None) -> Lookup | tuple[float, ...]:
    """The first texture that leads to its colour, or else the first plain colour."""
    material = records.source_of(shown)
    output = material_output(material) if material else None
    pending = [Reached(output.inputs["Surface"])] if output else []
    plain = []
    for step, start in enumerate(pending):
        reached = users_origin(start)
        socket, node = reached.socket, reached.socket.node
        if not socket.is_output or node.type == "RGB":
            plain += [tuple(socket.default_value[:3])] if socket.type == "RGBA" else []
        elif _is_still_texture(node):
            return _lookup(node, "Color")
        elif step < _FARTHEST:
            named = [node.inputs[name] for name in _COLOURS if name in node.inputs]
            others = [each for each in node.inputs if each.type in ("SHADER", "RGBA", "VECTOR")]
            if node.type != "BSDF_TRANSPARENT":
                pending += [reached.beside(each) for each in named[:1] or others if each.enabled]
    return next((each for each in plain if min(each) < 1), (1, 1, 1) if plain else (0.8, 0.8, 0.8))


def _cut(material: Material) -> Cut | None:
    if texture := alpha_texture(material):
        low, high = texture.levels_from(SEEN)
        return Cut(texture.lookup, low, high) if texture.share(-1e9, SEEN) else None
    # Importers bury a texture's alpha in more arithmetic than can be followed.
    found = (each for each in _textures(material.node_tree) if each.outputs["Alpha"].is_linked)
    return next((Cut(_lookup(node, "Alpha"), SEEN, 1) for node in found), None)


def _textures(tree: NodeTree) -> Iterator[Node]:
    for node in tree.nodes:
        if _is_still_texture(node):
            yield node
        elif node.type == "GROUP" and node.node_tree and not key_of(node.node_tree):
            yield from _textures(node.node_tree)


def _is_still_texture(node: Node) -> bool:
    image = node.image if node.type == "TEX_IMAGE" else None
    return image is not None and image.source in ("FILE", "GENERATED") and all(image.size)


def _lookup(node: Node, output: str) -> Lookup:
    source = source_of(node.inputs["Vector"])
    uv_map = getattr(source.node, "uv_map", "") if source else ""
    return Lookup(node.image, uv_map, output, node.extension, node.interpolation)
