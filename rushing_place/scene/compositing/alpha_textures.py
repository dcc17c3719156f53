"""The texture from which a material takes its alpha, so that another shader can do the same."""

import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from bpy.types import Image, Material, NodeSocket

from ...blender.keyframes import Channel, all_curves
from ...blender.links import Reached
from .alpha_levels import LEVELS, level_shares
from .opacity import material_output, users_origin

_STILL = ("FILE", "GENERATED")
_MATHS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "ADD": operator.add,
    "SUBTRACT": operator.sub,
    "MULTIPLY": operator.mul,
    "LESS_THAN": operator.lt,
    "GREATER_THAN": operator.gt,
    "ROUND": lambda value, _: np.floor(value + 0.5),
}


class Lookup(NamedTuple):
    image: Image
    uv_map: str
    """Empty for the usual one."""
    output: str
    extension: str
    interpolation: str


class AlphaTexture(NamedTuple):
    lookup: Lookup
    alphas: np.ndarray
    """For each of the texture's 256 levels."""
    shares: np.ndarray
    """How much of the texture has each level."""

    def levels_from(self, alpha: float) -> tuple[float, float]:
        """Between which it gives at least this alpha. If it never does, they are reversed."""
        found = LEVELS[self.alphas >= alpha]
        return (float(found[0]), float(found[-1])) if len(found) else (1, 0)

    def share(self, least: float, below: float) -> float:
        return float(self.shares[(self.alphas >= least) & (self.alphas < below)].sum())


class _Curve(NamedTuple):
    """A socket's value for each of `LEVELS` in the texture that it depends on, if any."""

    values: np.ndarray
    texture: Reached | None = None


def alpha_texture(material: Material) -> AlphaTexture | None:
    """None unless it is one still image on plain UVs, with at most some arithmetic."""
    alpha = _alpha(material)
    if alpha is None or alpha.texture is None:
        return None
    socket = alpha.texture.socket
    node, image = socket.node, socket.node.image
    uv_map = _uv_map(alpha.texture.beside(node.inputs["Vector"]))
    if uv_map is None or node.projection != "FLAT" or image.source not in _STILL:
        return None
    if not all(image.size):  # Its file is missing.
        return None
    lookup = Lookup(image, uv_map, socket.name, node.extension, node.interpolation)
    return AlphaTexture(lookup, alpha.values, level_shares(image, socket.name))


def _alpha(material: Material) -> _Curve | None:
    """Of a shader with an Alpha socket, or of one that is mixed with a transparent one."""
    if (output := material_output(material)) is None:
        return None
    shader = users_origin(Reached(output.inputs["Surface"]))
    node = shader.socket.node
    if node.type != "MIX_SHADER":
        return _curve(shader.beside(node.inputs["Alpha"])) if "Alpha" in node.inputs else None
    factor, *sides = (shader.beside(each) for each in node.inputs)
    is_clear = [users_origin(each).socket.node.type == "BSDF_TRANSPARENT" for each in sides]
    share = _curve(factor) if sum(is_clear) == 1 else None
    return share._replace(values=1 - share.values) if share and is_clear[1] else share


def _curve(start: Reached) -> _Curve | None:
    reached = users_origin(start)
    socket: NodeSocket = reached.socket
    node = socket.node
    if not socket.is_output:
        is_fixed = socket.type == "VALUE" and not all_curves(*Channel.of(socket))
        return _Curve(LEVELS * 0 + socket.default_value) if is_fixed else None
    if node.type == "TEX_IMAGE":
        return _Curve(LEVELS, reached) if node.image else None
    if node.type != "MATH" or node.operation not in _MATHS:
        return None
    first, second = (_curve(reached.beside(each)) for each in node.inputs[:2])
    if first is None or second is None or (first.texture and second.texture):
        return None
    values = _MATHS[node.operation](first.values, second.values).astype(float)
    return _Curve(values.clip(0, 1) if node.use_clamp else values, first.texture or second.texture)


def _uv_map(vector: Reached) -> str | None:
    """None if these are not plain UVs."""
    socket = users_origin(vector).socket
    if not socket.is_output or (socket.node.type, socket.name) == ("TEX_COORD", "UV"):
        return ""
    return socket.node.uv_map if socket.node.type == "UVMAP" else None
