"""One entry of the Asset Browser's library."""

from typing import NamedTuple

import bpy
from bpy.types import ID, Scene

from ..scene.library import node_group


class Asset(NamedTuple):
    catalog: str
    block: ID
    kind: str = ""
    """The folder of its preset, and the preset's name. A bare node group has neither."""
    preset: str = ""


def group_asset(catalog: str, key: str) -> Asset:
    return Asset(catalog, node_group(key))


def empty_scene() -> Scene:
    """In a shared scene, one asset could come to depend on another and bring it along."""
    return bpy.data.scenes.new("Empty")
