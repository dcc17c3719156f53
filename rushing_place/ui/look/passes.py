"""Refreshing a look's passes when what decides them has changed."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import bpy
from bpy.types import NodeSocket, Scene, ViewLayer

from ...blender.custom_properties import numbers_of
from ...blender.keyframes import is_animated
from ...blender.names import RP_REPLAYED, RP_ROLE, RP_SUPPLIED
from ...blender.originals import LOOK, held_paths
from ...scene.compositing.deleted_targets import follow_deletions, give_names_back
from ...scene.compositing.distortions import distortion_facts
from ...scene.compositing.file_outputs import protect_file_outputs
from ...scene.compositing.host_tree import (
    find_look_tree,
    keep_last,
    look_tree,
    with_role,
)
from ...scene.compositing.layer_writer import link_layers
from ...scene.compositing.layers import mend_layer_nodes, picture_layers, visibilities
from ...scene.compositing.matte_levels import is_cryptomatte_users
from ...scene.compositing.mattes import chosen, rendered_names
from ...scene.compositing.misreadings import Misreading, idle_layers, misreadings
from ...scene.compositing.rest_layer import rest_layers
from ...scene.compositing.rest_material import forget_openings
from ...scene.compositing.rest_objects import keep_objects_told
from ...scene.compositing.sharp_scene import (
    find_sharp_scene,
    is_in_step,
    remove_sharp_scene,
    sharp_samples,
)
from ...scene.compositing.stack import (
    chain,
    effect_nodes,
    refresh_layers,
    refresh_passes,
    refresh_view,
    switch_sockets,
)
from ...scene.compositing.subject import subject_of
from ...scene.compositing.survey import Sights, survey, surveying_once
from ...scene.compositing.titles import laid_before_look
from ...scene.compositing.white_balance import balance_digests

_faults: dict[int, list[Misreading]] = {}
_sights: dict[int, Sights | None] = {}
"""As upkeep last found them. Like the faults, they are kept by the scene's `session_uid`."""
_appended: set[int] = set()
"""The groups that upkeep has brought since the last undo. Saving or Purge drops unused ones."""


@contextmanager
def _noting_appended() -> Iterator[None]:
    known = {group.session_uid for group in bpy.data.node_groups}
    yield
    _appended.update({group.session_uid for group in bpy.data.node_groups} - known)


@_noting_appended()
@surveying_once()
def keep_up(scene: Scene, *, only_nodes_changed: bool = False) -> None:
    """Refresh the passes if what decides them has changed. Otherwise, links made by hand stay.

    After an edit in the compositor, such as a slider's, the scene's objects need no new survey.
    """
    tree = find_look_tree(scene)
    if tree is None or (finish := with_role(tree, "finish")) is None or RP_REPLAYED in tree:
        return
    # A copy of a scene can share its tree, which still reads the first scene's passes.
    scene = getattr(with_role(tree, "passes"), "scene", None) or scene
    is_ours = find_look_tree(scene) == tree and not tree.override_library
    if not is_ours or scene.library or tree.library:
        return
    keep_last(scene)
    protect_file_outputs(scene)
    mend_layer_nodes(scene)
    refresh_layers(scene)
    refresh_view(scene)
    is_surveyed = only_nodes_changed and scene.session_uid in _sights
    if is_surveyed and finish.get(RP_SUPPLIED) == _needs(scene, _sights[scene.session_uid]):
        return
    follow_deletions(tree)
    if rest_layers(find_sharp_scene(scene) or scene):
        keep_objects_told()
    # The digest is kept in the file, so that undo restores it together with the passes.
    if finish.get(RP_SUPPLIED) != _needs(scene, _surveyed(scene)):
        refresh_passes(scene)
        finish[RP_SUPPLIED] = _needs(scene, _surveyed(scene))
        follow_deletions(tree)  # Until now, a blurred shot's hidden scene may have held one.
    if scene.session_uid in _faults:
        _faults[scene.session_uid] = _find_faults(scene)


def _surveyed(scene: Scene) -> Sights | None:
    sights = survey(scene).sights if with_role(look_tree(scene), "passes") else None
    _sights[scene.session_uid] = sights
    return sights


def faults(scene: Scene) -> list[Misreading]:
    """What its passes get wrong. Once asked for, upkeep finds them, so a redraw costs nothing."""
    if scene.session_uid not in _faults:
        _faults[scene.session_uid] = _find_faults(scene)
    return _faults[scene.session_uid]


def _find_faults(scene: Scene) -> list[Misreading]:
    return idle_layers(scene) + misreadings(scene)


def let_go() -> None:
    """Drop every pointer that upkeep may have made since the last undo step. It makes them anew."""
    for scene in [each for each in bpy.data.scenes if find_sharp_scene(each)]:
        remove_sharp_scene(scene)
    for scene in [each for each in bpy.data.scenes if each.is_editable]:
        for layer in rest_layers(scene):
            layer.material_override = None
    for scene in filter(find_look_tree, bpy.data.scenes):
        _drop_appended(scene)
    _appended.clear()
    forget_openings()
    give_names_back()


def _drop_appended(scene: Scene) -> None:
    """Only operators put groups in the row of effects, and they have undo steps of their own."""
    tree, row = look_tree(scene), chain(scene)
    helpers = (each for each in tree.nodes if RP_ROLE in each and each not in row)
    groups = [each for each in helpers if each.type == "GROUP" and each.node_tree]
    if late := [each for each in groups if each.node_tree.session_uid in _appended]:
        for node in late:
            tree.nodes.remove(node)
        link_layers(tree, ())  # They are made again only as a whole.


def _branch_taken(socket: NodeSocket) -> object:
    """A keyframed switch gets its passes on every frame, so its current value is left out."""
    if is_animated(socket):
        return None
    return socket.default_value if socket.type == "MENU" else socket.default_value > 0


def _needs(scene: Scene, sights: Sights | None) -> str:
    """A digest of all that decides which passes the look needs."""
    nodes = [node for node in look_tree(scene).nodes if RP_ROLE in node]
    effects = effect_nodes(scene)
    sockets = [each for node in effects for each in switch_sockets(node).values()]
    menus: list[object] = [*map(_branch_taken, sockets)]
    menus += [rendered_names(chosen(node)) for node in effects]
    menus += rendered_names(subject_of(scene))
    shown = picture_layers(scene)
    layers = [*(each.layer for each in shown), *rest_layers(scene)]
    facts: list[object] = [sorted(node.name for node in nodes), menus, *map(_layer_facts, layers)]
    facts += [[each.by_depth for each in shown], scene.view_layers.keys(), laid_before_look(scene)]
    facts += [[getattr(node, "scene", scene) is None for node in nodes]]
    facts += balance_digests(scene) + distortion_facts(scene)
    whole = facts, sights, scene.render.engine, is_in_step(scene), sharp_samples(scene)
    return f"{zlib.crc32(repr(whole).encode()):08x}"


def _layer_facts(layer: ViewLayer) -> list[object]:
    held = [layer.path_resolve(path) for path in held_paths(layer, LOOK)]
    passes = held, layer.aovs.keys(), layer.material_override is None, is_cryptomatte_users(layer)
    return [layer.name, layer.use, passes, visibilities([layer]), numbers_of(layer)]
