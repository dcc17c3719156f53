"""The data-blocks that a scene's render depends on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import bpy
from bpy.types import ID, Scene

from ...blender.keyframes import all_curves

# Tools that a scene remembers.
_NEVER_DRAWN = {"BRUSH", "PALETTE", "SCREEN", "WORKSPACE", "WINDOWMANAGER"}


def possibly_used(scene: Scene) -> set[Any]:
    """All that the scene refers to, however indirectly."""
    return _closure(scene, lambda user, used: used)


def really_used(scene: Scene) -> set[Any]:
    """Less what is hidden from renders and used by nothing else, and pictures that no node uses."""
    return _closure(scene, _drawn)


def _closure(scene: Scene, follow: Callable[[Any, set[Any]], Iterable[Any]]) -> set[Any]:
    uses = defaultdict(set)
    for used, users in bpy.data.user_map().items():
        for user in users:
            uses[user].add(used)
    found, waiting = {scene}, [scene]
    while waiting:
        user = waiting.pop()
        new = {
            each for each in follow(user, uses[user]) if each.id_type not in _NEVER_DRAWN
        } - found
        found |= new
        waiting += new
    return found


def _drawn(user: Any, used: set[Any]) -> Iterable[Any]:
    match user.id_type:
        case "SCENE":
            return _drawn_by_scene(user, used)
        case "COLLECTION":
            return [each for each in used if not _is_hidden(each)]
        case "CAMERA":  # Its background pictures show only in the viewport.
            return [each for each in used if each.id_type not in {"IMAGE", "MOVIECLIP"}]
        case "OBJECT" if user.type == "EMPTY":
            return used - {user.data}
    nodes = getattr(getattr(user, "node_tree", None) or user, "nodes", ())
    holders = [node for node in nodes if getattr(node, "image", None)]
    live = {node.image for node in holders if any(each.is_linked for each in node.outputs)}
    return used - ({node.image for node in holders} - live)


def _drawn_by_scene(scene: Scene, used: set[Any]) -> Iterator[Any]:
    # Its own pictures and clips are those of the paint tools and the sequencer.
    listed = {"OBJECT", "COLLECTION", "IMAGE", "MOVIECLIP"}
    yield from (each for each in used if each.id_type not in listed)
    yield from filter(None, [scene.camera, *(marker.camera for marker in scene.timeline_markers)])
    for layer in scene.view_layers:
        if layer.use:
            yield from _drawn_in(layer.layer_collection)


def _drawn_in(branch: Any) -> Iterator[Any]:
    if branch.collection.hide_render:
        return
    if not branch.exclude:
        yield from (each for each in branch.collection.objects if not _is_hidden(each))
    for child in branch.children:
        yield from _drawn_in(child)


def _is_hidden(block: ID) -> bool:
    if not getattr(block, "hide_render", False):
        return False
    return block.id_type == "COLLECTION" or not all_curves(block, "hide_render")
