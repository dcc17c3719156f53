"""The inputs of a group node or a geometry-nodes modifier, as presets and scripts name them.

A name is the socket's, in snake case. Colours are "#rrggbb" and angles are in degrees.
"""

import math
import re
from collections.abc import Collection, Mapping
from typing import Any

import bpy
from bpy.types import Modifier, Node, NodeSocket, NodeTree, NodeTreeInterfaceItem, bpy_struct

from ..effects.parameters import Colour, Number, Toggle
from ..errors import UserError, unknown
from .colours import colour_code, colour_light

Value = bool | int | float | str | list[float]
"""An input's value as a preset holds it."""

_PLAIN = {"VALUE", "INT", "BOOLEAN", "RGBA", "VECTOR", "MENU"}
_ANGLES = {"ANGLE", "EULER"}


def group_of(holder: Node | Modifier) -> NodeTree:
    return getattr(holder, "node_tree" if isinstance(holder, bpy.types.Node) else "node_group")


def declared(group: NodeTree) -> dict[str, NodeTreeInterfaceItem]:
    """The group's input sockets, by name."""
    return {
        re.sub(r"\W+", "_", item.name.lower()): item
        for item in group.interface.items_tree
        if item.item_type == "SOCKET" and item.in_out == "INPUT"
    }


def field(holder: Node | Modifier, socket: NodeTreeInterfaceItem) -> tuple[bpy_struct, str]:
    """The owner and property that hold a declared socket's value: to set, draw, key or drive."""
    if isinstance(holder, bpy.types.Modifier):
        return getattr(holder.properties.inputs, socket.identifier), "value"
    own = next(each for each in holder.inputs if each.identifier == socket.identifier)
    return own, "default_value"


def field_named(holder: Node | Modifier, name: str) -> tuple[bpy_struct, str]:
    return field(holder, _socket(group_of(holder), name))


def attribute_taken(modifier: Modifier, name: str) -> str:
    """The attribute or vertex group that feeds a modifier's input, if any."""
    held = getattr(modifier.properties.inputs, _socket(group_of(modifier), name).identifier)
    return held.attribute_name if held.type == "ATTRIBUTE" else ""


def take_from_attribute(modifier: Modifier, name: str, attribute: str) -> None:
    """With no attribute, the input goes back to its own value."""
    held = getattr(modifier.properties.inputs, _socket(group_of(modifier), name).identifier)
    held.type, held.attribute_name = "ATTRIBUTE" if attribute else "VALUE", attribute
    modifier.id_data.update_tag()


def checked_inputs(group: NodeTree, values: Mapping[str, object]) -> dict[str, object]:
    """The values as Blender holds them. Call it before changing a scene, to fail early."""
    held = {}
    for name, value in values.items():
        socket = _socket(group, name)
        try:
            held[name] = _held(socket, value)
        except UserError as error:
            raise UserError(f"{name} {error}.") from None
    return held


def write_inputs(holder: Node | Modifier, values: Mapping[str, object]) -> None:
    for name, value in checked_inputs(group_of(holder), values).items():
        setattr(*field_named(holder, name), value)
    holder.id_data.update_tag()


def reset_inputs(holder: Node | Modifier, but: Collection[str] = ()) -> None:
    """Put the values that a preset can hold back to their defaults."""
    for name, socket in declared(group_of(holder)).items():
        if is_plain(socket) and name not in but:
            setattr(*field(holder, socket), socket.default_value)


def read_inputs(holder: Node | Modifier) -> dict[str, Value]:
    """The values that a preset can hold."""
    return {
        name: written(socket, getattr(*field(holder, socket)))
        for name, socket in declared(group_of(holder)).items()
        if is_plain(socket)
    }


def is_plain(socket: NodeTreeInterfaceItem) -> bool:
    """Whether a preset can hold its value."""
    return _kind(socket) in _PLAIN and not socket.hide_value


def limits(socket: NodeTreeInterfaceItem) -> tuple[float, float]:
    is_angle = socket.subtype in _ANGLES
    return _tidy(socket.min_value, is_angle), _tidy(socket.max_value, is_angle)


def menu_options(socket: NodeTreeInterfaceItem) -> dict[str, str]:
    """Each option's label, by its name in presets."""
    return {_option(label): label for label in _menu_items(socket.id_data, socket)}


def _socket(group: NodeTree, name: str) -> NodeTreeInterfaceItem:
    sockets = declared(group)
    if name not in sockets:
        raise unknown("value", name, sockets)
    return sockets[name]


def _kind(socket: NodeTreeInterfaceItem) -> str:
    kind = socket.socket_type.removeprefix("NodeSocket").upper()
    return {"FLOAT": "VALUE", "BOOL": "BOOLEAN", "COLOR": "RGBA"}.get(kind, kind)


def _held(socket: NodeTreeInterfaceItem, value: object) -> object:
    match _kind(socket):
        case "VALUE" | "INT":
            return _number(socket, value)
        case "VECTOR":
            if not isinstance(value, list | tuple) or len(value) != len(socket.default_value):
                raise UserError(f"must be {len(socket.default_value)} numbers, not {value!r}")
            return [_number(socket, part) for part in value]
        case "BOOLEAN":
            return Toggle(False, tip="").checked(value)
        case "RGBA":
            return colour_light(Colour("", tip="").checked(value))
        case "MENU":
            options = menu_options(socket)
            if _option(str(value)) not in options:
                raise UserError(f"must be one of {', '.join(options)}, not {value!r}")
            return options[_option(str(value))]
        case kind:
            if value is not None and getattr(value, "id_type", "") != kind:
                raise UserError(f"takes a Blender {kind.lower()}, not {value!r}")
            return value


def _number(socket: NodeTreeInterfaceItem, value: object) -> float:
    is_angle = socket.subtype in _ANGLES
    number = Number(0, tip="", range=limits(socket)).checked(value)
    if _kind(socket) != "INT":
        return math.radians(number) if is_angle else number
    if not number.is_integer():
        raise UserError(f"must be a whole number, not {value}")
    return int(number)


def written(socket: NodeTreeInterfaceItem, held: Any) -> Value:  # noqa: ANN401
    """A value as a preset holds it."""
    match _kind(socket):
        case "VALUE" | "VECTOR":
            is_angle = socket.subtype in _ANGLES
            parts = [held] if isinstance(held, float) else held
            # A socket's range only limits dragging.
            kept = [min(max(part, socket.min_value), socket.max_value) for part in parts]
            tidy = [_tidy(part, is_angle) for part in kept]
            return tidy[0] if isinstance(held, float) else tidy
        case "RGBA":
            return colour_code(held)
        case "MENU":
            return _option(held)
    return held


def _tidy(number: float, is_angle: bool) -> float:
    """Without float32's stray digits."""
    return (
        number
        if isinstance(number, int)
        else float(f"{(math.degrees(number) if is_angle else number):.6g}")
    )


def _option(label: str) -> str:
    return re.sub("[ _]", "-", label.lower())


def _menu_items(group: NodeTree, socket: NodeTreeInterfaceItem | NodeSocket) -> list[str]:
    """Blender lists a menu's items only on the Menu Switch that it leads to."""
    entries = [node for node in group.nodes if node.type == "GROUP_INPUT"]
    leads = [out for node in entries for out in node.outputs if out.identifier == socket.identifier]
    for lead in leads:
        for link in lead.links:
            node = link.to_node
            if node.type == "MENU_SWITCH":
                return [item.name for item in node.enum_items]
            if node.type == "GROUP":
                return _menu_items(node.node_tree, link.to_socket)
            leads += node.outputs
    return []
