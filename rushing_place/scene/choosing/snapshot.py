"""A scene as it is now, saved or not, written out for a second Blender."""

from pathlib import Path

import bpy
from bpy.types import Scene

from ...blender.painted_images import save_painted
from ...files import writing


def write_scene(scene: Scene, folder: Path) -> dict[str, object]:
    """Returns what the tasks of `headless.choosing` take to open it. The open file is untouched."""
    for each in scene.objects:
        if each.mode == "EDIT":
            each.update_from_editmode()
    path = folder / "shot.blend"
    with writing(path):
        bpy.data.libraries.write(str(path), {scene}, path_remap="ABSOLUTE")
    return {"path": str(path), "scene": scene.name, "painted": save_painted(folder)}
