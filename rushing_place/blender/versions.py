"""A group's version: a digest of all in it that bears on its result, and the release it came in."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import cast

import bpy
from bpy.types import ID, Node, NodeSocket, NodeTree, NodeTreeInterfaceItem
from mathutils import Color

from ..preset_files import PRESETS
from .colour_spaces import own_name
from .names import RP_FILLED, RP_KEY, RP_RELEASE, RP_VERSION

_ADDED = {
    "Transmission Dispersion Scale": "0",
    "Transmission Dispersion Abbe Number": "20",
    "Preserve Normals": False,
    "Miter Scale": False,
    "Miter Scale Limit": "2.3562",
}
"""The sockets that Blender 5.3 adds to nodes of ours, with the values that it gives them."""


@cache
def release() -> list[int]:
    manifest = tomllib.loads((PRESETS.parent / "blender_manifest.toml").read_text("utf-8"))
    return [int(part) for part in manifest["version"].split(".")]


def write_stamped(path: Path, trees: Iterable[NodeTree]) -> None:
    """Write a library, and beside it the versions of what it holds."""
    trees, versions = set(trees), {}
    for block in (each for tree in trees for each in _innermost_first(tree) if RP_KEY in each):
        if RP_VERSION not in block:
            block[RP_VERSION], block[RP_RELEASE] = digest(block), release()
        versions[block[RP_KEY]] = block[RP_VERSION]
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.data.libraries.write(str(path), set[ID](trees), compress=True)
    path.with_suffix(".json").write_text(json.dumps(versions, sort_keys=True))


def is_edited(block: ID) -> bool:
    """Whether someone has changed it inside. A change of working space is no edit."""
    versions = (digest(block, converted=converted) for converted in (False, True))
    return RP_VERSION in block and RP_FILLED not in block and block[RP_VERSION] not in versions


def digest(block: ID, *, converted: bool = False) -> str:
    """Names, tooltips and layout do not count. A data-block that it uses counts by its own version.

    `converted` first undoes Blender's conversion of its colours to the file's working space.
    """
    if isinstance(block, bpy.types.Image):
        content = block.packed_file.data if block.packed_file else b""
    else:
        content = repr(
            list(_facts(cast(NodeTree, getattr(block, "node_tree", block)), converted))
        ).encode()
    return hashlib.sha256(content).hexdigest()[:12]


def _innermost_first(block: ID) -> Iterator[ID]:
    tree = getattr(block, "node_tree", block)
    if isinstance(tree, bpy.types.NodeTree):
        held = [value for node in tree.nodes for value in _held(node)] + _defaults(tree)
        for used in {value for value in held if isinstance(value, bpy.types.ID)}:
            yield from _innermost_first(used)
    yield block


def _facts(tree: NodeTree, converted: bool) -> Iterator[object]:
    yield [item.name for item in tree.interface.items_tree], _plain(_defaults(tree, converted))
    for node in sorted(tree.nodes, key=lambda each: each.name):
        if node.type != "FRAME":
            yield node.bl_idname, node.mute, [_plain(value) for value in _held(node, converted)]
    yield sorted(
        (link.from_node.name, link.from_socket.name, link.to_node.name, link.to_socket.name)
        for link in tree.links
    )


def _defaults(tree: NodeTree, converted: bool = False) -> list[object]:
    return [_value(item, converted) for item in tree.interface.items_tree]


def _held(node: Node, converted: bool = False) -> Iterator[object]:
    for name in _settings(node.bl_idname):
        value = getattr(node, name)
        if isinstance(value, bpy.types.ColorRamp):
            value = [
                (stop.position, _colour(list(stop.color), converted)) for stop in value.elements
            ]
        yield value
    animation = node.id_data.animation_data
    driven = {curve.data_path for curve in animation.drivers} if animation else set()
    # Blender 5.3 gave the Attribute node a hidden input.
    has_inputs = node.inputs and node.bl_idname != "ShaderNodeAttribute"
    for socket in filter(_counts, node.inputs if has_inputs else node.outputs):
        # What a driver has written is no edit. In the library, driven values are 0.
        is_driven = driven and f"{socket.path_from_id()}.default_value" in driven
        yield 0.0 if is_driven else _value(socket, converted)


def _counts(socket: NodeSocket) -> bool:
    is_unset = socket.name in _ADDED and _plain(socket.default_value) == _ADDED[socket.name]
    return socket.enabled and not is_unset


def _value(socket: NodeSocket | NodeTreeInterfaceItem, converted: bool) -> object:
    value = getattr(socket, "default_value", None)
    kind = getattr(socket, "socket_type", None) or getattr(socket, "bl_idname", "")
    is_colour = kind == "NodeSocketColor" or socket.name == "Subsurface Radius"
    return _colour(list(socket.default_value), converted) if is_colour else value


def _colour(parts: Sequence[float], converted: bool) -> Sequence[float]:
    if not converted:
        return parts
    # Blender's conversion keeps five decimals, and the library's colours have at most four.
    light = Color(parts[:3]).from_scene_linear_to_rec709_linear()
    return [*(round(part, 4) + 0.0 for part in light[:]), *parts[3:]]


@cache
def _settings(kind: str) -> list[str]:
    names, common = (getattr(bpy.types, each).bl_rna.properties.keys() for each in (kind, "Node"))
    # A plain image has no layer or view to ask for.
    return [
        name
        for name in names
        if name not in {*common, "layer", "view"} and not name.startswith("active_")
        if not name.endswith("_interop_id")  # Blender 5.3's second name for a colour space
        if not name.endswith("_whitepoint")  # a node's temperature again, in the working space
    ]


def _plain(value: object) -> object:
    if isinstance(value, ID):
        return value.get(RP_VERSION, "")
    if isinstance(value, bpy.types.CurveMapping):
        return [_plain(point.location) for curve in value.curves for point in curve.points]
    if isinstance(value, float):
        return f"{value:.5g}"
    if isinstance(value, str | int):
        return own_name(value) if isinstance(value, str) else value
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    is_numbers = hasattr(value, "__len__") and not isinstance(value, bpy.types.bpy_struct | set)
    return [_plain(part) for part in cast(Sequence[object], value)] if is_numbers else None
