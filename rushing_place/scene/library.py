"""Bringing the library's node groups into the open file, once each.

Blender 5.2 can crash on an undo or redo that brings a group back while the tree that uses it also
changes. So the groups all arrive together, and unused ones stay until saving drops them.
"""

from pathlib import Path
from typing import Any

import bpy

from ..backends.compositor.groups import KEY
from ..backends.compositor.sockets import socket_name
from ..errors import UserError

ASSETS = Path(__file__).parents[1] / "assets"
LIBRARY = ASSETS / "library.blend"


def library_group(key: str) -> Any:
    """The file's own copy of a compositor group, which is appended first if there is none."""
    if key not in (present := _ours()):
        _append(LIBRARY, {f"RP {socket_name(each)}" for each in present})
    return _ours()[key]


def node_group(key: str) -> Any:
    """The same for a group that `nodes/` offers, such as "toon"."""
    if f"nodes.{key}" not in _ours():
        _append(ASSETS / "nodes" / f"{key}.blend", set())
    return _ours()[f"nodes.{key}"]


def key_of(group: Any) -> str:
    """What `node_group` takes to give this group, or nothing if it is not one of those."""
    key = str(group.get(KEY, "")) if group else ""
    return key.removeprefix("nodes.") if key.startswith("nodes.") else ""


def _append(path: Path, held: set[str]) -> None:
    if not path.is_file():
        raise UserError("The node library is missing. Install the extension from its zip.")
    libraries: Any = bpy.data.libraries
    known, present, before = set(libraries), _ours(), set(_blocks())
    with libraries.load(str(path), clear_asset_data=True, assets_only=True) as (offered, wanted):
        wanted.node_groups = sorted(set(offered.node_groups) - held)
    # Appending brings its own copies of shared functions and textures.
    for block in set(_blocks()) - before:
        if first := present.get(block[KEY]):
            block.user_remap(first)
            bpy.data.batch_remove([block])
    # The saved shot must not point at the place where the extension is installed.
    bpy.data.batch_remove(set(libraries) - known)


def drop_unused_groups() -> None:
    while unused := [block for block in _blocks() if block.users == 0]:
        bpy.data.batch_remove(unused)


def _blocks() -> list[Any]:
    blocks: list[Any] = [*bpy.data.node_groups, *bpy.data.images]
    return [block for block in blocks if KEY in block and block.library is None]


def _ours() -> dict[str, Any]:
    return {block[KEY]: block for block in reversed(_blocks())}
