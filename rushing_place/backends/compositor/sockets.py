"""Parameters as sockets: declaring them, and moving values in and out."""

import math

import bpy
from bpy.types import NodeSocket, NodeTreeInterface, NodeTreeInterfaceItem, NodeTreeInterfacePanel

from ...blender.colours import colour_code, colour_light
from ...blender.images import file_of, load_for
from ...blender.names import RP_ROLE
from ...blender.tree_builder import TreeBuilder
from ...effects.parameters import (
    AnyParameter,
    Choice,
    Colour,
    Count,
    Image,
    Number,
    Setting,
    Toggle,
)

_SOCKETS = {
    Number: "NodeSocketFloat",
    Count: "NodeSocketInt",
    Toggle: "NodeSocketBool",
    Choice: "NodeSocketMenu",
    Colour: "NodeSocketColor",
    Image: "NodeSocketColor",
}
_SUBTYPES = {"share": "FACTOR", "degrees": "ANGLE", "metres": "DISTANCE", "pixels": "PIXEL"}


def declare(
    interface: NodeTreeInterface, parameter: AnyParameter, panel: NodeTreeInterfacePanel | None
) -> None:
    socket = interface.new_socket(
        parameter.label,
        description=parameter.tip,
        socket_type=_SOCKETS[type(parameter)],
        parent=panel,
    )
    socket.hide_value = isinstance(parameter, Image)
    if isinstance(parameter, Count):
        socket.min_value, socket.max_value = map(int, parameter.range)
    elif isinstance(parameter, Number):
        socket.min_value, socket.max_value = (parameter.numbers(end)[0] for end in parameter.range)
        socket.subtype = _SUBTYPES.get(parameter.unit, "NONE")


def write_value(
    socket: NodeSocket | NodeTreeInterfaceItem, parameter: AnyParameter, value: Setting
) -> None:
    if isinstance(parameter, Colour):
        socket.default_value = colour_light(str(value))
    elif isinstance(parameter, Choice):
        socket.default_value = parameter.labels[str(value)]
    elif isinstance(parameter, Toggle):
        socket.default_value = value
    elif isinstance(parameter, Count):
        socket.default_value = int(value)
    elif isinstance(parameter, Number):
        [socket.default_value] = parameter.numbers(value)
    elif isinstance(socket, bpy.types.NodeSocket):
        link_image(socket, load_for(parameter, str(value)) if value else None)


def link_image(socket: NodeSocket, image: bpy.types.Image | None) -> None:
    """Feed a texture's socket from an image, packed so that farms have it, or from none."""
    tree = socket.id_data
    for link in socket.links:
        tree.links.remove(link)
    if image:
        image.pack()
        node = TreeBuilder(tree).add("CompositorNodeImage", image=image, label=socket.name)
        node[RP_ROLE] = "texture"
        tree.links.new(node.outputs[0], socket)


def linked_image(socket: NodeSocket) -> bpy.types.Image | None:
    return next((getattr(link.from_node, "image", None) for link in socket.links), None)


def read_value(socket: NodeSocket, parameter: AnyParameter) -> Setting:
    held = socket.default_value
    if isinstance(parameter, Colour):
        return colour_code(held)
    if isinstance(parameter, Image):
        image = linked_image(socket)
        return file_of(image) if image else ""
    if isinstance(parameter, Choice):
        return parameter.checked(held)
    if isinstance(parameter, Toggle):
        return bool(held)
    number = math.degrees(held) if parameter.unit == "degrees" else held
    # A socket's range only limits dragging, and its float32 has stray digits.
    low, high = parameter.range
    return float(min(max(float(f"{number:.6g}"), low), high))
