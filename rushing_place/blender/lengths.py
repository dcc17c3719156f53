"""Inputs that are lengths: in metres in presets and defaults, and in a scene in its own units."""

from collections.abc import Mapping

import numpy as np
from bpy.types import Modifier, Node, NodeTree, NodeTreeInterfaceItem, Scene

from .inputs import Value, declared, field, group_of, is_plain, written
from .units import metre


def scale_lengths(holder: Node | Modifier, factor: float) -> None:
    """Multiply the inputs that Blender shows as lengths or velocities."""
    for socket in _lengths(group_of(holder)).values():
        owner, name = field(holder, socket)
        setattr(owner, name, np.multiply(getattr(owner, name), factor).tolist())
    holder.id_data.update_tag()


def in_metres(group: NodeTree, values: Mapping[str, Value], scene: Scene) -> dict[str, Value]:
    """Values of the group's inputs in this scene, as a preset holds them."""
    return dict(values) | {
        name: written(socket, np.divide(values[name], metre(scene)).tolist())
        for name, socket in _lengths(group).items()
        if name in values
    }


def _lengths(group: NodeTree) -> dict[str, NodeTreeInterfaceItem]:
    return {
        name: socket
        for name, socket in declared(group).items()
        if is_plain(socket) and getattr(socket, "subtype", "") in {"DISTANCE", "VELOCITY"}
    }
