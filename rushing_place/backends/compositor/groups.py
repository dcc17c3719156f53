"""Node groups for graphs, and for the functions that they call."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping

import bpy
import numpy as np
from bpy.types import Image, NodeTree, NodeTreeInterfaceItem

from ...blender.names import RP_KEY
from ...blender.tree_builder import TreeBuilder, Wire, socket_name
from ...blender.tree_layout import arrange
from ...effects.passes.declaration import Pass
from ...pixel.functions import Function
from ...pixel.graph import Node, inputs_of
from ...pixel.sampling import Texture
from ...pixel.values import Value
from .one_pass import parted
from .operations import Translation

Inputs = Callable[[str], Wire]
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


def give(builder: TreeBuilder, outputs: Mapping[str, Node], wires: Iterable[Wire]) -> None:
    """End a group with these outputs."""
    for name, output in outputs.items():
        add_socket(builder, name.removeprefix("earlier_"), output.channels, "OUTPUT")
    builder.add("NodeGroupOutput", dict(enumerate(wires)))
    arrange(builder.tree)


class Groups:
    """Builds groups, sharing one group for each function and one image for each texture."""

    def __init__(self) -> None:
        self._functions: dict[tuple[Function, tuple[str, ...]], NodeTree] = {}
        self._textures: dict[Texture, Image] = {}

    def function_group(
        self, function: Function, even: Container[str], colours: Collection[str]
    ) -> NodeTree:
        """`even` names the arguments that are the same for every pixel.

        `colours` names the vectors that come as colours. A vector's socket would copy those.
        """
        settings, results = parted(function, even)
        key = (
            function,
            (*sorted(inputs_of(settings.values())), *(f"{each}_rgba" for each in colours)),
        )
        if key not in self._functions:
            name = ".".join((function.name, *key[1]))
            self._functions[key] = self._function_group(function, name, settings, results, colours)
        return self._functions[key]

    def _function_group(
        self,
        function: Function,
        key: str,
        settings: dict[str, Node],
        results: dict[str, Node],
        colours: Collection[str],
    ) -> NodeTree:
        """One that has settings works them out, around a group that does the work."""

        def started(suffix: str, sockets: Mapping[str, int]) -> tuple[TreeBuilder, Inputs]:
            # The dot keeps it out of the Add menu.
            name = f".RP {socket_name(function.name + suffix)}"
            name += f" ({', '.join(map(socket_name, colours))})" if colours else ""
            builder = new_group(name, f"function{suffix}.{key}", function.summary)
            for socket, channels in sockets.items():
                add_socket(builder, socket, 4 if socket in colours else channels)
            given = builder.add("NodeGroupInput").outputs
            return builder, lambda name: given[socket_name(name)]

        outer, given = started("", {n: kind.channels for n, kind in function.arguments.items()})
        if not settings:
            self.write(outer, results, given)
            return outer.tree
        read = inputs_of(results.values())
        work, inner = started("_work", {name: each.channels for name, each in read.items()})
        self.write(work, results, inner)
        wires = Translation(outer, self, given).write(settings.get(*each) for each in read.items())
        done = outer.add("CompositorNodeGroup", dict(enumerate(wires)), node_tree=work.tree)
        give(outer, results, done.outputs)
        return outer.tree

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

    def write(self, builder: TreeBuilder, outputs: Mapping[str, Node], inputs: Inputs) -> None:
        give(builder, outputs, Translation(builder, self, inputs).write(outputs.values()))
