"""Where the view passes through a material: everywhere, or where it is cut out."""

import operator
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from bpy.types import Image, Material, Node, NodeSocket, View3DShading

from ...blender.links import Reached, origin
from ...scene.compositing.opacity import opacity
from ...scene.library import key_of

_SEEN = 0.5  # A render's passes take the first surface that is at least this opaque.
_STILL = ("FILE", "GENERATED")
_LEVELS = np.linspace(0, 1, 256)
_MATHS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "ADD": operator.add,
    "SUBTRACT": operator.sub,
    "MULTIPLY": operator.mul,
    "LESS_THAN": operator.lt,
    "GREATER_THAN": operator.gt,
    "ROUND": lambda value, _: np.floor(value + 0.5),
}


class Kind(IntEnum):
    SOLID = 0
    CLEAR = 1
    BY_ALPHA = 2
    BY_COLOUR = 3
    BY_EEVEE = 4
    """Its nodes are more than a texture, so only the positions that EEVEE draws can tell."""


class Opening(NamedTuple):
    kind: Kind = Kind.SOLID
    image: Image | None = None
    uv_map: str | None = None
    solid_between: tuple[float, float] = (0, 1)
    """The texture's values at which the surface is there."""
    is_culled: bool = False
    """Seen from behind, it is clear."""

    @property
    def is_open(self) -> bool:
        return self.is_culled or self.kind != Kind.SOLID


class _Curve(NamedTuple):
    """A socket's value for each of `_LEVELS` in the texture that it depends on, if any."""

    values: np.ndarray
    texture: Reached | None = None


def is_hull(material: Material | None) -> bool:
    return key_of(material).startswith("outline_")


def opening_of(material: Material | None, shading: View3DShading) -> Opening:
    """As this shading shows it. Solid shading cuts textures out of its own depth."""
    if material is None:
        return Opening()
    if shading.type == "SOLID":
        is_shown = shading.color_type in ("MATERIAL", "TEXTURE")
        return Opening(Kind.CLEAR if is_shown and material.diffuse_color[3] < _SEEN else Kind.SOLID)
    return _in_eevee(material)._replace(is_culled=material.use_backface_culling)


def _in_eevee(material: Material) -> Opening:
    least, most = opacity(material)
    if least >= _SEEN or is_hull(material):
        return Opening()
    if most < _SEEN:
        return Opening(Kind.CLEAR)
    return _by_texture(material) or Opening(Kind.BY_EEVEE)


def _by_texture(material: Material) -> Opening | None:
    alpha = _alpha(material)
    if alpha is None or alpha.texture is None:
        return None
    node = alpha.texture.socket.node
    uv_map = _uv_map(alpha.texture.beside(node.inputs["Vector"]))
    if uv_map is None or node.projection != "FLAT" or node.image.source not in _STILL:
        return None
    solid = np.flatnonzero(alpha.values >= _SEEN)
    if not len(solid):
        return Opening(Kind.CLEAR)
    kind = Kind.BY_ALPHA if alpha.texture.socket.name == "Alpha" else Kind.BY_COLOUR
    return Opening(kind, node.image, uv_map, (_LEVELS[solid[0]], _LEVELS[solid[-1]]))


def _alpha(material: Material) -> _Curve | None:
    """Of a shader with an Alpha socket, or of one that is mixed with a transparent one."""
    output = material.node_tree.get_output_node("EEVEE")
    if output is None:
        return None
    shader = _origin(Reached(output.inputs["Surface"]))
    node = shader.socket.node
    if node.type != "MIX_SHADER":
        return _curve(shader.beside(node.inputs["Alpha"])) if "Alpha" in node.inputs else None
    factor, *sides = (shader.beside(each) for each in node.inputs)
    is_clear = [_origin(each).socket.node.type == "BSDF_TRANSPARENT" for each in sides]
    share = _curve(factor) if sum(is_clear) == 1 else None
    return share._replace(values=1 - share.values) if share and is_clear[1] else share


def _curve(start: Reached) -> _Curve | None:
    reached = _origin(start)
    socket: NodeSocket = reached.socket
    node = socket.node
    if not socket.is_output:
        return _Curve(_LEVELS * 0 + socket.default_value) if socket.type == "VALUE" else None
    if node.type == "TEX_IMAGE":
        return _Curve(_LEVELS, reached) if node.image else None
    if node.type != "MATH" or node.operation not in _MATHS:
        return None
    first, second = (_curve(reached.beside(each)) for each in node.inputs[:2])
    if first is None or second is None or (first.texture and second.texture):
        return None
    values = _MATHS[node.operation](first.values, second.values).astype(float)
    return _Curve(values.clip(0, 1) if node.use_clamp else values, first.texture or second.texture)


def _uv_map(vector: Reached) -> str | None:
    """Its name, which is empty for the usual one. None if these are not plain UVs."""
    socket = _origin(vector).socket
    if not socket.is_output or (socket.node.type, socket.name) == ("TEX_COORD", "UV"):
        return ""
    return socket.node.uv_map if socket.node.type == "UVMAP" else None


def _origin(start: Reached) -> Reached:
    def is_users(node: Node) -> bool:
        return not key_of(node.node_tree)

    return origin(start, is_users)
