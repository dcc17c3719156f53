"""Bringing the library's node groups into the open file, once for each version.

Blender 5.2 can crash on an undo or redo that brings a compositor group back while the tree that
uses it also changes. So those all arrive together, and unused ones stay.
Work that will undo nothing can take each effect when it wants it, which is much quicker.
"""

import json
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import cast

import bpy
from bpy.types import ID, Modifier, NodeTree, Object

from ..blender.colour_spaces import adapt_to_config
from ..blender.names import RP_KEY, RP_VERSION
from ..blender.tree_builder import socket_name
from ..blender.versions import is_edited
from ..errors import UserError

ASSETS = Path(__file__).parents[1] / "assets"

_IN_PARTS = ContextVar("in_parts", default=False)


@contextmanager
def appending_in_parts() -> Iterator[None]:
    """For work that makes no undo steps."""
    token = _IN_PARTS.set(True)
    try:
        yield
    finally:
        _IN_PARTS.reset(token)


def node_group(key: str) -> NodeTree:
    """The file's own copy of a group that `nodes/` offers, such as "toon"."""
    return library_group(f"nodes.{key}")


def key_of(group: ID | None) -> str:
    """What `node_group` takes to give this group, or nothing if it is not one of those."""
    key = str(group.get(RP_KEY, "")) if group else ""
    return key.removeprefix("nodes.") if key.startswith("nodes.") else ""


def modifiers_with(obj: Object | None, *keys: str) -> list[Modifier]:
    """The modifiers of an object, or of None, that use one of these groups."""
    modifiers = obj.modifiers if obj else ()
    return [each for each in modifiers if each.type == "NODES" and key_of(each.node_group) in keys]


def modifier_with(obj: Object | None, *keys: str) -> Modifier | None:
    return next(iter(modifiers_with(obj, *keys)), None)


def library_group(key: str) -> NodeTree:
    """This build's version of a group, appended if need be. Older ones stay where they are used."""
    if key not in current_blocks():
        holders = [path for path, versions in _contents().items() if key in versions]
        if not holders:
            raise UserError("The node library is missing. Install the extension from its zip.")
        _append(_best_of(holders, key))
    return cast(NodeTree, current_blocks()[key])


@cache
def shipped_versions() -> dict[str, str]:
    return {key: version for held in _contents().values() for key, version in held.items()}


def drop_unused_groups() -> None:
    while unused := [block for block in our_blocks() if block.users == 0]:
        bpy.data.batch_remove(unused)


def our_blocks() -> list[ID]:
    blocks = [*bpy.data.node_groups, *bpy.data.images]
    return [block for block in blocks if RP_KEY in block and block.library is None]


@cache
def _contents() -> dict[Path, dict[str, str]]:
    lists = [
        path for each in ("", "parts/", "nodes/") for path in sorted(ASSETS.glob(f"{each}*.json"))
    ]
    return {path.with_suffix(".blend"): json.loads(path.read_bytes()) for path in lists}


def current_blocks(besides: Container[ID] = ()) -> dict[str, ID]:
    """The file's copy of each group and image of this build, by its key."""
    versions = shipped_versions()
    blocks = [each for each in our_blocks() if each not in besides]
    blocks = [each for each in blocks if each.get(RP_VERSION) == versions.get(each[RP_KEY], "")]
    # A copy that an artist has changed still carries the key, and must not pass for the original.
    counts = Counter(block[RP_KEY] for block in blocks)
    blocks.sort(key=lambda block: counts[block[RP_KEY]] > 1 and is_edited(block))
    return {block[RP_KEY]: block for block in reversed(blocks)}


def _best_of(holders: list[Path], key: str) -> Path:
    """The whole of the compositor's library comes first. Others may hold a group inside theirs."""
    whole, *parts = holders
    if not parts or (whole.parent == ASSETS and not _IN_PARTS.get()):
        return whole
    own = (path for path in holders if path.stem in (key.removeprefix("nodes."), "shared"))
    return next(own, whole)


def _append(path: Path) -> None:
    libraries = bpy.data.libraries
    known, present, before = set(libraries), current_blocks(), set(our_blocks())
    held = {f"RP {socket_name(key)}" for key in present}
    with libraries.load(str(path), clear_asset_data=True, assets_only=True) as (offered, wanted):
        wanted.node_groups = sorted(set(offered.node_groups) - held)
    # Appending brings its own copies of shared functions and textures.
    arrived = set(our_blocks()) - before
    firsts = {block: present[block[RP_KEY]] for block in arrived if block[RP_KEY] in present}
    for block in arrived - firsts.keys():
        if isinstance(block, NodeTree):
            _point_nodes(block, firsts)
        adapt_to_config(block)
    # Other things use them too, such as the material that a modifier's group brings.
    for twin, users in bpy.data.user_map(subset=list(firsts)).items():
        if users - firsts.keys():
            twin.user_remap(firsts[twin])
    bpy.data.batch_remove(firsts)
    # The saved shot must not point at the place where the extension is installed.
    bpy.data.batch_remove(set(libraries) - known)


def _point_nodes(tree: NodeTree, firsts: Mapping[ID, ID]) -> None:
    """As `user_remap` would, without its going through every other large tree each time."""
    for node in tree.nodes:
        for name in ("node_tree", "image"):
            if (block := getattr(node, name, None)) and block in firsts:
                setattr(node, name, firsts[block])
