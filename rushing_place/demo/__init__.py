"""Demo shots, made by code. The list of shots can be read without Blender."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..errors import UserError

if TYPE_CHECKING:
    import bpy

SHOTS: dict[str, str] = {
    "station": "Mannequins hurry along an underground platform as a train pulls in",
}


def build_shot(name: str) -> "bpy.types.Scene":
    """Empty the current file and build a shot in it, ready to render with its look."""
    if name not in SHOTS:
        raise UserError(f"There is no demo shot {name!r}. Choose from: {', '.join(SHOTS)}.")
    scene: bpy.types.Scene = import_module(f".{name}", __name__).build()
    return scene
