"""One entry of the Asset Browser's library."""

from typing import NamedTuple

import bpy
from bpy.types import ID, Scene

from ..scene.library import node_group


class Asset(NamedTuple):
    catalog: str
    block: ID
    kind: str = ""
    """The folder of its preset, such as "trees". A bare node group has no preset."""
    preset: str = ""


def group_asset(catalog: str, key: str) -> Asset:
    return Asset(catalog, node_group(key))


def empty_scene() -> Scene:
    """A scene to build one asset in, so that it cannot come to depend on another asset."""
    return bpy.data.scenes.new("Empty")
