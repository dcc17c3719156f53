"""The Blender that this code is running in."""

from pathlib import Path

import bpy

from ..second_blender import Blender


def this_blender() -> Blender:
    program = bpy.app.binary_path
    return Blender(".".join(map(str, bpy.app.version)), Path(program) if program else None)
