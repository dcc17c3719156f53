"""The demo film, made by code. The list of shots can be read without Blender.

A shot is a package whose `build()` returns its takes in order. A take is a scene with its own
camera, frames and look, which shares the set's collections with the others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ..errors import unknown

if TYPE_CHECKING:
    import bpy

SHOTS = ["kitchen", "station", "carriage", "forest", "city", "office"]


def build_shot(name: str) -> "list[bpy.types.Scene]":
    """Empty the current file and build a shot in it. Returns its takes, ready to render."""
    if name not in SHOTS:
        raise unknown("demo shot", name, SHOTS)
    takes: list[bpy.types.Scene] = import_module(f".{name}", __name__).build()
    return takes
