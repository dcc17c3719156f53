"""Keeping a look's passes in step with its menus and switches, and with the scene's objects."""

import zlib
from collections.abc import Iterator

import bpy
from bpy.types import Collection, Depsgraph, Scene

from ....blender.names import RP_REPLAYED, RP_ROLE, RP_SUPPLIED
from ...common.handlers import Handlers

# Kept in the file, so that undo takes it back together with the passes that it describes.
_WAIT = 0.5  # seconds between asking whether a render has finished
_handlers = Handlers()


def keep_up(scene: Scene) -> None:
    """Refresh the passes if what decides them has changed. Otherwise, links made by hand stay."""
    from ....scene.compositing.host_tree import find_look_tree, keep_last, with_role

    tree = find_look_tree(scene)
    if tree is None or (finish := with_role(tree, "finish")) is None or RP_REPLAYED in tree:
        return
    # A copy of a scene can share its tree, which still reads the first scene's passes.
    scene = getattr(with_role(tree, "passes"), "scene", None) or scene
    is_ours = find_look_tree(scene) == tree and not tree.override_library
    if not is_ours or scene.library or tree.library:
        return
    from ....scene.compositing.file_outputs import protect_file_outputs
    from ....scene.compositing.stack import refresh_passes

    keep_last(scene)
    protect_file_outputs(scene)
    if finish.get(RP_SUPPLIED) != _needs(scene):
        refresh_passes(scene)
        finish[RP_SUPPLIED] = _needs(scene)


def _needs(scene: Scene) -> str:
    from ....blender.keyframes import is_animated
    from ....scene.compositing.host_tree import look_tree, shown_layer
    from ....scene.compositing.masks import chosen, rendered_names
    from ....scene.compositing.rest_layer import find_rest_layer
    from ....scene.compositing.sharp_scene import is_in_step

    nodes = [node for node in look_tree(scene).nodes if RP_ROLE in node]
    effects = [node for node in nodes if node[RP_ROLE] == "effect"]
    sockets = [each for node in effects for each in node.inputs if each.type in {"MENU", "BOOLEAN"}]
    # A keyframed switch has its passes throughout, so its value on this frame does not count.
    menus = [each.default_value if not is_animated(each) else None for each in sockets]
    menus += [rendered_names(chosen(node)) for node in effects]
    shown, extra = shown_layer(scene), find_rest_layer(scene)
    seen = [list(_visibility(layer.layer_collection)) for layer in (shown, extra) if extra]
    facts = sorted(node.name for node in nodes), menus, shown.name, seen, scene.render.engine
    return f"{zlib.crc32(repr((facts, is_in_step(scene))).encode()):08x}"


def _visibility(collection: Collection) -> Iterator[tuple[bool, ...]]:
    for child in collection.children:
        yield child.exclude, child.holdout, child.indirect_only
        yield from _visibility(child)


@_handlers.on("depsgraph_update_post")
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    from ....scene.compositing.rest_layer import find_rest_layer

    if not any(map(depsgraph.id_type_updated, ("NODETREE", "SCENE", "COLLECTION", "CAMERA"))):
        return
    # A render reads the layers from its own thread, and a layer cannot go while it is evaluated.
    if bpy.app.is_job_running("RENDER") or depsgraph.view_layer == find_rest_layer(scene):
        _handlers.later(_catch_up, _WAIT)
    else:
        keep_up(scene)


def _catch_up() -> None:
    for scene in bpy.data.scenes:
        keep_up(scene)


@_handlers.on("render_init", "save_pre")
def _before_use(*_: object) -> None:
    """A script can change any scene, and render or save it with no update between."""
    if not bpy.app.is_job_running("RENDER"):
        _catch_up()


register, unregister = _handlers.register, _handlers.unregister
