"""Keeping scenes in step with their mesh outlines, in a way that undo can take back."""

from collections.abc import Iterable

import bpy
from bpy.types import Scene

from ...scene.outlines.adaptive import adaptive_nodes, is_as_made, keep_adaptive_node
from ...scene.outlines.copies import drop_inherited, inherited_outlines
from ...scene.outlines.hull import keep_in_step

_scenes_given_nodes: set[int] = set()
"""The scenes whose adaptive node was made here and is in no undo step, by `session_uid`."""
_empties_given_outlines: set[int] = set()
"""Likewise, the empties that inherited an outline from the collection that they instance."""


def follow_outlines(scenes: Iterable[Scene]) -> None:
    """Outlines also come and go by the modifier stack, by appending and by deleting objects."""
    before = _outlined_empties()
    for scene in scenes:
        had_node = bool(adaptive_nodes(scene))
        keep_in_step(scene)
        if adaptive_nodes(scene) and not had_node:
            _scenes_given_nodes.add(scene.session_uid)
    _empties_given_outlines.update(_outlined_empties() - before)


def _outlined_empties() -> set[int]:
    empties = (obj for obj in bpy.data.objects if obj.type == "EMPTY")
    return {obj.session_uid for obj in empties if inherited_outlines(obj)}


def take_back_additions() -> None:
    for scene in bpy.data.scenes:
        # If the user has changed one of the node's values, that undo step includes the node.
        if scene.session_uid in _scenes_given_nodes and all(map(is_as_made, adaptive_nodes(scene))):
            keep_adaptive_node(scene, False)
    for obj in bpy.data.objects:
        if obj.session_uid in _empties_given_outlines:
            drop_inherited(obj)
    _scenes_given_nodes.clear()
    _empties_given_outlines.clear()
