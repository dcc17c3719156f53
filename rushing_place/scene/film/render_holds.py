"""The settings that Render Film changes while it runs.

They are held, so an undo step or a recovered file that has the change has the user's value too.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Node, Scene

from ...blender.originals import held_paths, hold, release
from .transparency import sockets_named

FILM = "film"
OVERWRITE = "render.use_overwrite"


@contextmanager
def held_for_render(session_uid: int) -> Iterator[None]:
    """Blender skips the frames that are there. Undo may free the scene, so it is found anew."""
    try:
        for scene in _scenes_with(session_uid):
            hold(scene, FILM, {OVERWRITE: False})
            # Blender would lay the ink on black in files with no alpha, so these get their paper.
            if scene.render.image_settings.color_mode != "RGBA":
                for node in _nodes_with_paper(scene):
                    hold(node, FILM, {'inputs["Clear Paper"].default_value': False})
        yield
    finally:
        for scene in _scenes_with(session_uid):
            give_back(scene)


def give_back(scene: Scene) -> None:
    for owner in (scene, *_nodes_with_paper(scene)):
        if held_paths(owner, FILM):
            release(owner, FILM)


def _scenes_with(session_uid: int) -> list[Scene]:
    return [each for each in bpy.data.scenes if each.session_uid == session_uid]


def _nodes_with_paper(scene: Scene) -> list[Node]:
    return [switch.node for switch in sockets_named(scene, "Clear Paper")]
