"""Update: putting this build's groups in place of a file's older ones, when the user asks."""

from collections.abc import Iterator

import bpy
from bpy.types import ID, Light, Material, Modifier, Node, NodeTree, World

from ...blender.inputs import group_of
from ...blender.names import RP_KEY, RP_RELEASE, RP_VERSION
from ...blender.versions import is_edited, release
from ..compositing.host_tree import look_tree
from ..compositing.stack import effect_nodes, set_stack
from ..library import library_group, our_blocks, shipped_versions
from ..look import has_look, mend_look
from .swapping import swap_group


def outdated_groups() -> list[NodeTree]:
    """Those in use that this build has in another version. Groups from later releases are not."""
    return [
        group for group in _superseded() if group.users and isinstance(group, bpy.types.NodeTree)
    ]


def edited_groups() -> list[NodeTree]:
    """The outdated groups that someone has changed inside, which an update would undo."""
    return [group for group in outdated_groups() if is_edited(group)]


def update_groups(*, replace_edited: bool = False) -> list[str]:
    """Values, links, keyframes and drivers stay.

    Edited groups, and those that hold them, are left as they are. Their names are returned.
    """
    old = _superseded()
    kept = [] if replace_edited else _with_holders(edited_groups(), old)
    inside = [group for group in old if group not in kept]
    replaced = set(outdated_groups()) - set(kept)
    for holder in list(_holders(besides=old)):
        if (group := group_of(holder)) in replaced:
            swap_group(holder, library_group(group[RP_KEY]))
    scenes = [each for each in bpy.data.scenes if each.library is None]
    for scene in scenes:
        if has_look(scene) and not look_tree(scene).library:
            mend_look(scene)
            set_stack(scene, effect_nodes(scene))
    # An unused group would keep those inside it in use.
    while unused := [block for block in inside if block.users == 0]:
        inside = [block for block in inside if block.users]
        bpy.data.batch_remove(unused)
    _take_plain_names()
    return sorted(group.name for group in kept)


def _superseded() -> list[ID]:
    versions = shipped_versions()
    return [
        block
        for block in our_blocks()
        if block[RP_KEY] in versions and block.get(RP_VERSION) != versions[block[RP_KEY]]
        if list(block.get(RP_RELEASE, [])) <= release()
    ]


def _with_holders(groups: list[NodeTree], among: list[ID]) -> list[NodeTree]:
    trees = [each for each in among if isinstance(each, bpy.types.NodeTree)]
    return [tree for tree in trees if any(tree.contains_tree(group) for group in groups)]


def _holders(besides: list[ID]) -> Iterator[Node | Modifier]:
    owners: list[Material | World | Light] = [
        *bpy.data.materials,
        *bpy.data.worlds,
        *bpy.data.lights,
    ]
    trees = [
        *bpy.data.node_groups,
        *(each.node_tree for each in owners if each.node_tree),
    ]
    for tree in trees:
        if tree.library is None and tree not in besides:
            yield from (node for node in tree.nodes if node.type == "GROUP")
    for each in bpy.data.objects:
        if each.library is None:
            yield from (modifier for modifier in each.modifiers if modifier.type == "NODES")


def _take_plain_names() -> None:
    for block in our_blocks():
        plain, _, number = block.name.rpartition(".")
        if number.isdigit() and plain and plain not in bpy.data.node_groups:
            block.name = plain
