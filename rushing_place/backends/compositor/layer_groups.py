"""The groups that take a look's picture apart into layers."""

from bpy.types import NodeTree

from ...blender.tree_builder import socket_name
from ...effects.layering import colour_layer, peel_layer, plate_layer, sort_change
from ...pixel.functions import Function
from .groups import Groups, add_socket, new_group


def layer_groups(groups: Groups) -> list[NodeTree]:
    steps = sort_change, peel_layer, plate_layer, colour_layer
    return [_group(groups, Function(step)) for step in steps]


def _group(groups: Groups, step: Function) -> NodeTree:
    builder = new_group(f"RP {socket_name(step.name)}", step.name, step.summary)
    for name, kind in step.arguments.items():
        socket = add_socket(builder, name, kind.channels)
        socket.hide_value = kind.channels > 1
        if kind.channels == 3:  # Each is a colour to multiply by.
            socket.default_value = (1, 1, 1)
    given = builder.add("NodeGroupInput").outputs
    groups.write(builder, step.body, lambda name: given[socket_name(name)])
    return builder.tree
