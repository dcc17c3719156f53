"""Copying a material's nodes into a node group, which Blender has no call for."""

from typing import Any

import bpy
from bpy.types import ColorRampElements, CurveMapPoints, Node, NodeSocket, NodeTree, bpy_struct

_LEFT_ALONE = {"bl_idname", "location_absolute", "parent", "select", "active_item", "active_index"}
_SETTINGS = ("color_ramp", "mapping", "image_user", "texture_mapping", "color_mapping")


def copy_to_group(tree: NodeTree, name: str) -> NodeTree:
    """Every node keeps its name, so the tree's keyframes and drivers still apply."""
    group = bpy.data.node_groups.new(name, "ShaderNodeTree")
    copies = {}
    for node in tree.nodes:
        if node.bl_idname != "NodeUndefined":
            copies[node] = group.nodes.new(node.bl_idname)
            copies[node].name = node.name
    for node, copy in copies.items():
        copy.parent, copy.select = copies.get(node.parent), False
        if getattr(node, "paired_output", None):
            copy.pair_with_output(copies[node.paired_output])
        _copy_node(node, copy)

    sockets: dict[NodeSocket, NodeSocket] = {}
    for node, copy in copies.items():
        for side in ("inputs", "outputs"):
            sockets.update(zip(getattr(node, side), getattr(copy, side), strict=False))
    for link in tree.links:
        if link.from_socket in sockets and link.to_socket in sockets:
            made = group.links.new(sockets[link.from_socket], sockets[link.to_socket])
            made.is_muted = link.is_muted
    # After the links, which decide a reroute's type and a menu's choices.
    for socket, twin in sockets.items():
        if socket.node.type != "REROUTE" and getattr(socket, "default_value", "") != "":
            twin.default_value = socket.default_value
    _copy_animation(tree, group)
    return group


def _copy_node(node: Node, copy: Node) -> None:
    for member in node.bl_rna.properties:
        if member.type == "COLLECTION" and member.identifier.endswith("_items"):
            _copy_items(getattr(node, member.identifier), getattr(copy, member.identifier))
    _copy_values(node, copy)
    for name in _SETTINGS:
        if settings := getattr(node, name, None):
            _copy_values(settings, getattr(copy, name))
    if hasattr(node, "color_ramp"):
        _copy_ramp(node.color_ramp.elements, copy.color_ramp.elements)
    if hasattr(node, "mapping"):
        for curve, other in zip(node.mapping.curves, copy.mapping.curves, strict=True):
            _copy_curve(curve.points, other.points)
        copy.mapping.update()


def _copy_values(source: bpy_struct, target: bpy_struct) -> None:
    for member in source.bl_rna.properties:
        name = member.identifier
        if member.is_readonly or name in _LEFT_ALONE or name.startswith("bl_"):
            continue
        if (value := getattr(source, name)) != getattr(target, name):
            setattr(target, name, value)


def _copy_items(items: Any, copies: Any) -> None:  # noqa: ANN401
    """The sockets that users add to zones, bundles and switches. Each has a class of its own."""
    copies.clear()
    parameters = copies.bl_rna.functions["new"].parameters
    needed = [each.identifier for each in parameters if not each.is_output]
    for item in items:
        copies.new(*(getattr(item, name) for name in needed))


def _copy_ramp(stops: ColorRampElements, copies: ColorRampElements) -> None:
    copies.remove(copies[1])
    copies[0].position, copies[0].color = stops[0].position, stops[0].color
    for stop in stops[1:]:
        copies.new(stop.position)
    for stop, copy in zip(stops, copies, strict=True):
        copy.color = stop.color


def _copy_curve(points: CurveMapPoints, copies: CurveMapPoints) -> None:
    while len(copies) < len(points):
        copies.new(0, 0)
    for point, copy in zip(points, copies, strict=True):
        copy.location, copy.handle_type = point.location, point.handle_type


def _copy_animation(tree: NodeTree, group: NodeTree) -> None:
    if not (animation := tree.animation_data):
        return
    copy = group.animation_data_create()
    if animation.action:
        copy.action = animation.action
        copy.action_slot = animation.action_slot
    for curve in animation.drivers:
        copy.drivers.from_existing(src_driver=curve)
