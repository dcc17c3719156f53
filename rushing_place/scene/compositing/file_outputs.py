"""Keeping what the user's File Output nodes write, though a look makes the scene's view neutral.

Each format that follows the scene's colour management gets an override with the user's own.
"""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
from bpy.types import ImageFormatSettings, Node, NodeTree, Scene
from bpy.utils import escape_identifier

from ...blender import keyframes
from ...blender.keyframes import Channel
from ...blender.names import RP_COPY_OF, RP_KEY, RP_OVERRIDDEN
from ...blender.versions import digest
from . import scene_trees, tone
from .view_transform import had_output_override


class Writer(NamedTuple):
    """The format of a File Output node, or of one of its items."""

    node: Node
    item: str
    path: str
    format: ImageFormatSettings
    uses_view: bool

    @property
    def is_overridden(self) -> bool:
        return self.item in list(self.node.get(RP_OVERRIDDEN, ()))


def protect_file_outputs(scene: Scene, *, may_copy: bool = False) -> None:
    """Trees that are linked, or that other scenes use, are left out unless they may be copied."""
    for tree in scene_trees.all_trees(scene):
        if may_copy and (copy := _private_copy(scene, tree)) != tree:
            scene_trees.replace_tree(scene, tree, copy)
    for writer in _private_writers(scene):
        if _needs_override(scene, writer):
            _override(scene, writer)
        elif writer.is_overridden and not _is_affected(scene, writer):
            _withdraw(writer)


def release_file_outputs(scene: Scene) -> None:
    for writer in _private_writers(scene):
        if writer.is_overridden:
            _withdraw(writer)
    for tree in reversed(list(_scene_trees(scene))):
        if RP_COPY_OF in tree and _is_private(scene, tree):
            record = tree.pop(RP_COPY_OF)
            # A copy that the user has worked in is theirs now.
            if record.get("tree") and record["digest"] == _digest(tree):
                tree.user_remap(record["tree"])
                bpy.data.node_groups.remove(tree)


def _private_copy(scene: Scene, tree: NodeTree) -> NodeTree:
    writers = [writer for each in _nested(tree) for writer in _writers(each)]
    if not any(_needs_override(scene, writer) for writer in writers):
        return tree
    original = tree
    if not _is_private(scene, tree):
        tree = tree.copy()
        tree.use_fake_user = False
        keyframes.unshare_actions(tree)
    for node in [each for each in tree.nodes if _is_users_group(each)]:
        if (copy := _private_copy(scene, node.node_tree)) != node.node_tree:
            node.node_tree = copy
    if tree != original:
        tree[RP_COPY_OF] = {"tree": original, "digest": _digest(tree)}
    return tree


def _digest(tree: NodeTree) -> str:
    formats = [(each.item, each.format.file_format) for each in _writers(tree)]
    return f"{digest(tree)} {formats}"


def _is_private(scene: Scene, tree: NodeTree) -> bool:
    is_local = not (tree.library or tree.override_library)
    return is_local and set(scene_trees.scenes_using(tree)) <= {scene}


def _is_users_group(node: Node) -> bool:
    return node.type == "GROUP" and node.node_tree is not None and RP_KEY not in node.node_tree


def _nested(tree: NodeTree) -> Iterator[NodeTree]:
    yield tree
    for node in filter(_is_users_group, tree.nodes):
        yield from _nested(node.node_tree)


def _scene_trees(scene: Scene) -> dict[NodeTree, None]:
    return dict.fromkeys(each for top in scene_trees.all_trees(scene) for each in _nested(top))


def _private_writers(scene: Scene) -> list[Writer]:
    writers = [writer for tree in _scene_trees(scene) for writer in _writers(tree)]
    return [writer for writer in writers if _is_private(scene, writer.node.id_data)]


def _writers(tree: NodeTree) -> Iterator[Writer]:
    for node in [each for each in tree.nodes if each.type == "OUTPUT_FILE"]:
        path = node.path_from_id()
        yield Writer(node, "", f"{path}.format", node.format, node.save_as_render)
        has_own_files = node.format.media_type == "IMAGE"
        for item in node.file_output_items:
            uses_view = has_own_files and item.override_node_format and item.save_as_render
            item_path = f'{path}.file_output_items["{escape_identifier(item.name)}"].format'
            yield Writer(node, item.name, item_path, item.format, uses_view)


def _is_affected(scene: Scene, writer: Writer) -> bool:
    """Files of linear light go through no view, but can have the output's own colour space."""
    is_linear = writer.format.has_linear_colorspace
    return writer.uses_view and (had_output_override(scene) or not is_linear)


def _needs_override(scene: Scene, writer: Writer) -> bool:
    return writer.format.color_management == "FOLLOW_SCENE" and _is_affected(scene, writer)


def _override(scene: Scene, writer: Writer) -> None:
    settings = writer.format
    settings.color_management = "OVERRIDE"
    writer.node[RP_OVERRIDDEN] = sorted({*writer.node.get(RP_OVERRIDDEN, ()), writer.item})
    keyframes.unshare_actions(writer.node.id_data)
    view = settings.view_settings
    view.exposure, view.gamma, view.use_white_balance, view.use_curve_mapping = 0, 1, False, False
    if not had_output_override(scene):
        tone.own_view(scene).give_to(settings)
        tone.copy_tone(scene, view, f"{writer.path}.view_settings")
        return
    tone.copy_override(scene.render.image_settings, settings)
    for name in tone.VIEW_NUMBERS:
        source = Channel(scene, f"render.image_settings.view_settings.{name}")
        keyframes.copy_animation(scene, source, _channel(writer, name))


def _withdraw(writer: Writer) -> None:
    writer.format.color_management = "FOLLOW_SCENE"
    for name in tone.VIEW_NUMBERS:
        keyframes.forget(_channel(writer, name))
    keyframes.drop_empty_animation(writer.node.id_data)
    if others := [each for each in writer.node.pop(RP_OVERRIDDEN) if each != writer.item]:
        writer.node[RP_OVERRIDDEN] = others


def _channel(writer: Writer, name: str) -> Channel:
    return Channel(writer.node.id_data, f"{writer.path}.view_settings.{name}")
