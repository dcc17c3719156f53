"""A group's version: a digest of all in it that bears on its result, and the release it came in."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import bpy

from ..preset_files import PRESETS
from .compositor.groups import KEY

VERSION, RELEASE = "rp_version", "rp_release"


@cache
def release() -> list[int]:
    manifest = tomllib.loads((PRESETS.parent / "blender_manifest.toml").read_text("utf-8"))
    return [int(part) for part in manifest["version"].split(".")]


def write_stamped(path: Path, trees: Iterable[Any]) -> None:
    """Write a library, and beside it the versions of what it holds."""
    trees, versions = set(trees), {}
    for block in (each for tree in trees for each in _innermost_first(tree) if KEY in each):
        if VERSION not in block:
            block[VERSION], block[RELEASE] = digest(block), release()
        versions[block[KEY]] = block[VERSION]
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.data.libraries.write(str(path), trees, compress=True)
    path.with_suffix(".json").write_text(json.dumps(versions, sort_keys=True))


def digest(block: Any) -> str:
    """Names, tooltips and layout do not count. What it uses counts by that thing's own version."""
    if isinstance(block, bpy.types.Image):
        content = block.packed_file.data if block.packed_file else b""
    else:
        content = repr(list(_facts(getattr(block, "node_tree", block)))).encode()
    return hashlib.sha256(content).hexdigest()[:12]


def _innermost_first(block: Any) -> Iterator[Any]:
    tree = getattr(block, "node_tree", block)
    if isinstance(tree, bpy.types.NodeTree):
        held = [value for node in tree.nodes for value in _held(node)] + _defaults(tree)
        for used in {value for value in held if isinstance(value, bpy.types.ID)}:
            yield from _innermost_first(used)
    yield block


def _facts(tree: Any) -> Iterator[Any]:
    yield [item.name for item in tree.interface.items_tree], _plain(_defaults(tree))
    for node in sorted(tree.nodes, key=lambda each: each.name):
        if node.type != "FRAME":
            yield node.bl_idname, node.mute, [_plain(value) for value in _held(node)]
    yield sorted(
        (link.from_node.name, link.from_socket.name, link.to_node.name, link.to_socket.name)
        for link in tree.links
    )


def _defaults(tree: Any) -> list[Any]:
    return [getattr(item, "default_value", None) for item in tree.interface.items_tree]


def _held(node: Any) -> Iterator[Any]:
    for name in _settings(node.bl_idname):
        yield getattr(node, name)
    sockets = [*node.inputs] or [*node.outputs]
    yield from (getattr(each, "default_value", None) for each in sockets if each.enabled)


@cache
def _settings(kind: str) -> list[str]:
    names, common = (getattr(bpy.types, each).bl_rna.properties.keys() for each in (kind, "Node"))
    # A plain image has no layer or view to ask for.
    return [
        name
        for name in names
        if name not in {*common, "layer", "view"} and not name.startswith("active_")
    ]


def _plain(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return value.get(VERSION, "")
    if isinstance(value, bpy.types.ColorRamp):
        return [(_plain(stop.position), _plain(stop.color)) for stop in value.elements]
    if isinstance(value, bpy.types.CurveMapping):
        return [_plain(point.location) for curve in value.curves for point in curve.points]
    if isinstance(value, float):
        return f"{value:.5g}"
    if isinstance(value, str | int):
        return value
    is_numbers = hasattr(value, "__len__") and not isinstance(value, bpy.types.bpy_struct | set)
    return [_plain(part) for part in value] if is_numbers else None
