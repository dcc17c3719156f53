"""Giving a node or a modifier another group, keeping what it holds under each socket's name.

Blender itself matches sockets by their order of creation, which differs between versions.
"""

from collections.abc import Iterator
from contextlib import suppress

import bpy
from bpy.types import ID, DriverTarget, Modifier, Node, NodeTree, NodeTreeInterfaceItem, bpy_struct
from mathutils import Color, Euler, Vector

from ...blender.keyframes import all_curves


def swap_group(holder: Node | Modifier, group: NodeTree) -> None:
    owner, before = holder.id_data, _paths(holder)
    curves = [(curve, name) for name, path in before.items() for curve in all_curves(owner, path)]
    readers = list(_readers(owner, before))
    # Set aside, where Blender does not move them. Those whose socket has gone stay there.
    for curve, name in curves:
        curve.data_path = f"removed_socket_{bpy.path.clean_name(name)}"
    if isinstance(holder, Node):
        _swap_node(holder, group)
    else:
        _swap_modifier(holder, group)
    after = _paths(holder)
    for curve, name in curves:
        curve.data_path = after.get(name, curve.data_path)
    for target, name, path in readers:
        target.data_path = path.replace(before[name], after.get(name, "removed_socket"), 1)
    owner.update_tag()


def _swap_node(node: Node, group: NodeTree) -> None:
    tree = node.id_data
    values = {
        each.name: _copied(each.default_value)
        for each in node.inputs
        if hasattr(each, "default_value")
    }
    into = [(link.from_socket, each.name) for each in node.inputs for link in each.links]
    out = [(each.name, link.to_socket) for each in node.outputs for link in each.links]
    for link in [link for link in tree.links if node in (link.from_node, link.to_node)]:
        tree.links.remove(link)
    node.node_tree = group
    for socket, declared in zip(node.inputs, _inputs(group), strict=True):
        if hasattr(socket, "default_value"):
            _set(socket, "default_value", declared.default_value)
            _set(socket, "default_value", values.get(socket.name, declared.default_value))
    for source, name in into:
        if name in node.inputs:
            tree.links.new(source, node.inputs[name])
    for name, target in out:
        if name in node.outputs:
            tree.links.new(node.outputs[name], target)


def _swap_modifier(modifier: Modifier, group: NodeTree) -> None:
    settings = ("value", "type", "attribute_name")
    kept = {
        name: {each: _copied(getattr(held, each)) for each in settings if hasattr(held, each)}
        for name, held in _fields(modifier).items()
    }
    modifier.node_group = group
    defaults = {each.name: getattr(each, "default_value", None) for each in _inputs(group)}
    for name, held in _fields(modifier).items():
        for values in ({"value": defaults[name], "type": "VALUE"}, kept.get(name, {})):
            for setting, value in values.items():
                _set(held, setting, value)


def _inputs(group: NodeTree) -> list[NodeTreeInterfaceItem]:
    return [item for item in group.interface.items_tree if getattr(item, "in_out", "") == "INPUT"]


def _fields(modifier: Modifier) -> dict[str, bpy_struct]:
    inputs = modifier.properties.inputs
    held = {
        each.name: getattr(inputs, each.identifier, None) for each in _inputs(modifier.node_group)
    }
    return {name: each for name, each in held.items() if each and hasattr(each, "value")}


def _paths(holder: Node | Modifier) -> dict[str, str]:
    if isinstance(holder, bpy.types.Node):
        sockets = [each for each in holder.inputs if hasattr(each, "default_value")]
        return {each.name: each.path_from_id("default_value") for each in sockets}
    return {name: held.path_from_id("value") for name, held in _fields(holder).items()}


def _copied(value: object) -> object:
    return (
        tuple(value)
        if isinstance(value, bpy.types.bpy_prop_array | Color | Euler | Vector)
        else value
    )


def _set(owner: bpy_struct, name: str, value: object) -> None:
    # The socket may now have another type, or a menu other options.
    with suppress(TypeError, ValueError):
        setattr(owner, name, value)


def _readers(owner: ID, paths: dict[str, str]) -> Iterator[tuple[DriverTarget, str, str]]:
    """The drivers' variables that read these sockets, with the socket's name and their own path."""
    for target in _driver_targets():
        is_embedded = getattr(target.id, "node_tree", None) == owner
        for name, path in paths.items() if is_embedded or target.id == owner else ():
            if target.data_path.startswith("node_tree." * is_embedded + path):
                yield target, name, target.data_path


def _driver_targets() -> list[DriverTarget]:
    blocks = [block for block in bpy.data.all_ids if block.library is None]
    blocks += [tree for block in blocks if (tree := getattr(block, "node_tree", None))]
    animated = [data for block in blocks if (data := getattr(block, "animation_data", None))]
    variables = [
        each for data in animated for curve in data.drivers for each in curve.driver.variables
    ]
    return [target for variable in variables for target in variable.targets]
