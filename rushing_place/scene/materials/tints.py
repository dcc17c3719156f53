"""A texture that plain colours multiply. An FBX file holds no such arithmetic."""

from contextlib import ExitStack
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Image, Node, NodeSocket

from ...blender.images import pixels_of
from ...blender.links import relink, source_of
from ...blender.tree_builder import TreeBuilder
from ...effects.srgb import displayed, linear_light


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


def multiplied(undo: ExitStack, tinted: Tinted) -> Tinted:
    """With the tint in a copy of a still image, since importers drop a colour beside a texture."""
    node = tinted.texture.node if tinted.texture else None
    if not (node and node.image and set(tinted.tint) != {1}):
        return tinted
    if node.image.source not in {"FILE", "GENERATED"} or not all(node.image.size):
        return tinted
    image, tree = _tinted_image(node.image, tinted.tint), node.id_data
    undo.callback(bpy.data.images.remove, image)
    copy = TreeBuilder(tree).add("ShaderNodeTexImage", image=image, extension=node.extension)
    undo.callback(tree.nodes.remove, copy)
    relink(source_of(node.inputs["Vector"]), copy.inputs["Vector"])
    return Tinted(copy.outputs["Color"])


def _tinted_image(source: Image, tint: tuple[float, ...]) -> Image:
    pixels = pixels_of(source)
    light = pixels[..., :3]
    if not source.is_float and not source.colorspace_settings.is_data:
        light = linear_light(light)
    pixels[..., :3] = displayed(light * np.array(tint, np.float32))
    name = f"{bpy.path.display_name_from_filepath(source.name)} tinted"
    image = bpy.data.images.new(name, *pixels.shape[1::-1], alpha=True)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    # The exporter tells embedded images apart by their paths.
    image.filepath_raw = f"//{bpy.path.clean_name(image.name)}.png"
    return image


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
