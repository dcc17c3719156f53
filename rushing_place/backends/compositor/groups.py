"""Node groups for graphs, and for the functions that they call."""

from collections.abc import Callable, Mapping

import bpy
import numpy as np
from bpy.types import Image, NodeTree, NodeTreeInterfaceItem

from ...blender.names import RP_KEY
from ...blender.tree_builder import TreeBuilder, Wire, socket_name
from ...blender.tree_layout import arrange
from ...effects.passes.declaration import Pass
from ...pixel.functions import Function
from ...pixel.graph import Node
from ...pixel.sampling import Texture
from ...pixel.values import Value
from .operations import Translation

_SOCKETS = {1: "NodeSocketFloat", 3: "NodeSocketVector", 4: "NodeSocketColor"}


def new_group(name: str, key: str, description: str) -> TreeBuilder:
    tree = bpy.data.node_groups.new(name, "CompositorNodeTree")
    tree[RP_KEY] = key
    tree.description = description
    tree.default_group_node_width = 200
    return TreeBuilder(tree)


def add_socket(
    builder: TreeBuilder, name: str, channels: int, in_out: str = "INPUT"
) -> NodeTreeInterfaceItem:
    return builder.tree.interface.new_socket(
        socket_name(name), in_out=in_out, socket_type=_SOCKETS[channels]
    )


def add_pass_socket(builder: TreeBuilder, declared: Pass[Value]) -> NodeTreeInterfaceItem:
    """Blender copies a whole picture to change its type, so its colours come in as colours."""
    is_colour = declared.output and declared.letters == "RGB" and min(declared.default) >= 0
    default = (*declared.default, 1) if is_colour else declared.default
    socket = add_socket(builder, declared.name, len(default))
    socket.description, socket.hide_value = declared.tip, True
    socket.default_value = default if default[1:] else default[0]
    return socket


class Groups:
    """Builds groups, sharing one group for each function and one image for each texture."""

    def __init__(self) -> None:
        self._functions: dict[Function, NodeTree] = {}
        self._textures: dict[Texture, Image] = {}

    def function_group(self, function: Function) -> NodeTree:
        if function not in self._functions:
            # The dot keeps it out of the Add menu.
            name = f".RP {socket_name(function.name)}"
            builder = new_group(name, f"function.{function.name}", function.summary)
            for argument, kind in function.arguments.items():
                add_socket(builder, argument, kind.channels)
            given = builder.add("NodeGroupInput").outputs
            self.write(builder, function.body, lambda name: given[socket_name(name)])
            self._functions[function] = builder.tree
        return self._functions[function]

    def texture_image(self, texture: Texture) -> Image:
        if texture not in self._textures:
            # A table of bytes packs as a PNG, which keeps the user's file small.
            is_bytes = np.allclose(np.rint(texture.texels.clip(0, 1) * 255) / 255, texture.texels)
            image = bpy.data.images.new(
                f".RP {texture.name}", *texture.size, float_buffer=not is_bytes, is_data=True
            )
            image[RP_KEY] = f"texture.{texture.name}"
            image.use_half_precision = False
            opaque = np.pad(texture.texels, ((0, 0), (0, 0), (0, 1)), constant_values=1)
            image.pixels.foreach_set(opaque.ravel())
            image.pack()
            self._textures[texture] = image
        return self._textures[texture]

    def write(
        self,
        builder: TreeBuilder,
        outputs: Mapping[str, Node],
        inputs: Callable[[str], Wire],
    ) -> None:
        for name, output in outputs.items():
            add_socket(builder, name.removeprefix("earlier_"), output.channels, "OUTPUT")
        wires = Translation(builder, self, inputs).write(outputs.values())
        builder.add("NodeGroupOutput", dict(enumerate(wires)))
        arrange(builder.tree)
