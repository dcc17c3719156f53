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

LIBRARY = Path(__file__).parents[1] / "assets" / "library.blend"


def library_group(key: str) -> Any:
    """The file's own copy of a group, which is appended first if there is none."""
    present = _ours()
    if key not in present:
        if not LIBRARY.is_file():
            raise UserError("The node library is missing. Install the extension from its zip.")
        libraries: Any = bpy.data.libraries
        known = set(libraries)
        with libraries.load(str(LIBRARY), clear_asset_data=True) as (offered, wanted):
            held = {f"RP {socket_name(each)}" for each in present}
            missing = set(offered.node_groups) - held
            wanted.node_groups = sorted(name for name in missing if not name.startswith("."))
        _merge_twins(present)
        # The saved shot must not point at the place where the extension is installed.
        bpy.data.batch_remove(set(libraries) - known)
    return _ours()[key]


def drop_unused_groups() -> None:
    while unused := [block for block in _blocks() if block.users == 0]:
        bpy.data.batch_remove(unused)


def _blocks() -> list[Any]:
    blocks: list[Any] = [*bpy.data.node_groups, *bpy.data.images]
    return [block for block in blocks if KEY in block and block.library is None]


def _ours() -> dict[str, Any]:
    return {block[KEY]: block for block in reversed(_blocks())}


def _merge_twins(present: dict[str, Any]) -> None:
    """Appending brings its own copies of shared functions and textures."""
    for block in _blocks():
        first = present.get(block[KEY], block)
        if first != block and "." in block[KEY]:
            block.user_remap(first)
            bpy.data.batch_remove([block])
