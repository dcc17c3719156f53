"""The data-blocks that a scene's render depends on."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator

import bpy
from bpy.types import ID, Camera, Collection, Object, Scene

from ...blender.keyframes import all_curves
from ...blender.layer_collections import rendered_collections

# A scene refers to these, but they cannot affect a render.
_NEVER_DRAWN = {"BRUSH", "PALETTE", "SCREEN", "WORKSPACE", "WINDOWMANAGER"}


def possibly_used(scene: Scene) -> set[ID]:
    """All that the scene refers to, however indirectly."""
    return _closure([scene], lambda user, used: used)


def really_used(scene: Scene) -> set[ID]:
    """`possibly_used`, without what is hidden from renders and images on unlinked nodes."""
    return _closure([scene], _drawn)


def used_by(blocks: Iterable[ID], without: Container[ID]) -> set[ID]:
    """These and all that they refer to, but not by way of a scene or of those left out."""

    def follow(_user: ID, used: set[ID]) -> list[ID]:
        return [each for each in used if each.id_type != "SCENE" and each not in without]

    return _closure(blocks, follow)


def filmed_objects(scene: Scene) -> set[Object]:
    """Those in its rendered view layers, without what they instance or refer to."""
    layers = (layer for layer in scene.view_layers if layer.use)
    collections = (each for layer in layers for each in rendered_collections(layer))
    return {obj for each in collections for obj in each.objects if not _is_hidden(obj)}


def _closure(roots: Iterable[ID], follow: Callable[[ID, set[ID]], Iterable[ID]]) -> set[ID]:
    uses = defaultdict(set)
    for used, users in bpy.data.user_map().items():
        for user in users:
            uses[user].add(used)
    found = set(roots)
    waiting = list(found)
    while waiting:
        user = waiting.pop()
        new = {
            each for each in follow(user, uses[user]) if each.id_type not in _NEVER_DRAWN
        } - found
        found |= new
        waiting += new
    return found


def _drawn(user: ID, used: set[ID]) -> Iterable[ID]:
    match user:
        case Scene():
            return _drawn_by_scene(user, used)
        case Collection():
            return [each for each in used if not _is_hidden(each)]
        case Camera():  # Its background pictures show only in the viewport.
            return [each for each in used if each.id_type not in {"IMAGE", "MOVIECLIP"}]
        case Object(type="EMPTY"):
            return used - {user.data}
    nodes = getattr(getattr(user, "node_tree", None) or user, "nodes", ())
    holders = [node for node in nodes if getattr(node, "image", None)]
    live = {node.image for node in holders if any(each.is_linked for each in node.outputs)}
    return used - ({node.image for node in holders} - live)


def _drawn_by_scene(scene: Scene, used: set[ID]) -> Iterator[ID]:
    # Its own pictures and clips are those of the paint tools and the sequencer.
    listed = {"OBJECT", "COLLECTION", "IMAGE", "MOVIECLIP"}
    yield from (each for each in used if each.id_type not in listed)
    yield from filter(None, [scene.camera, *(marker.camera for marker in scene.timeline_markers)])
    yield from filmed_objects(scene)


def _is_hidden(block: ID) -> bool:
    if not getattr(block, "hide_render", False):
        return False
    return block.id_type == "COLLECTION" or not all_curves(block, "hide_render")
