"""A texture that plain colours multiply. An FBX file holds the two apart, and no arithmetic."""

from typing import NamedTuple

import numpy as np
from bpy.types import Node, NodeSocket

from ...blender.links import source_of


class Tinted(NamedTuple):
    texture: NodeSocket | None = None
    tint: tuple[float, ...] = (1, 1, 1)


def tinted_texture(socket: NodeSocket) -> Tinted:
    """What feeds an input. Any other factor, such as a vertex colour, counts as white."""
    if (source := source_of(socket)) is None:
        return Tinted(None, tuple(np.resize(socket.default_value, 3).tolist()))
    if source.node.type == "TEX_IMAGE":
        return Tinted(source if source.name == "Color" else None)
    share, factors = _product(source.node)
    parts = [tinted_texture(each) for each in factors]
    if not parts:
        return Tinted()
    tint = np.prod([parts[0].tint, *(1 + share * (np.array(p.tint) - 1) for p in parts[1:])], 0)
    texture = next((each.texture for each in parts if each.texture), None)
    return Tinted(texture, tuple(tint.astype(np.float32).tolist()))


def _product(node: Node) -> tuple[float, list[NodeSocket]]:
    """The inputs that a node multiplies, if it does, and how much the second counts."""
    inputs = [each for each in node.inputs if each.enabled]
    if node.mute or node.type == "REROUTE":
        return 1, [link.from_socket for link in node.internal_links][:1] or inputs[:1]
    if node.type == "VECT_MATH" and node.operation in {"MULTIPLY", "SCALE"}:
        return 1, inputs
    is_mix = node.type == "MIX_RGB" or (node.type == "MIX" and node.data_type == "RGBA")
    if is_mix and node.blend_type == "MULTIPLY" and not inputs[0].is_linked:
        return inputs[0].default_value, inputs[1:]
    return 1, []
