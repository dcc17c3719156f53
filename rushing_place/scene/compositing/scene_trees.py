"""A scene's compositor trees. Blender 5.2 has one, and from 5.3 there is a stack of effects."""

from typing import Protocol

import bpy
from bpy.types import NodeTree, Scene

HAS_STACK = "compositor_effects" in Scene.bl_rna.properties


class StackEntry(Protocol):
    name: str
    node_group: NodeTree | None
    enable_for_render: bool
    enable_for_preview: bool
    is_active: bool

    def path_from_id(self, member: str, /) -> str: ...


def entries(scene: Scene) -> list[StackEntry]:
    return list(getattr(scene, "compositor_effects", ()))


def all_trees(scene: Scene) -> list[NodeTree]:
    """In order, with those that are switched off."""
    if HAS_STACK:
        return [entry.node_group for entry in entries(scene) if entry.node_group]
    return [scene.compositing_node_group] if scene.compositing_node_group else []


def rendered_trees(scene: Scene) -> list[NodeTree]:
    if not scene.render.use_compositing:
        return []
    if HAS_STACK:
        return [
            each.node_group for each in entries(scene) if each.node_group and each.enable_for_render
        ]
    return all_trees(scene)


def trees_in_use() -> list[NodeTree]:
    """Those of all scenes, and the groups inside them. Any of them can read any scene's layers."""
    return [tree for tree in bpy.data.node_groups if tree.type == "COMPOSITING" and tree.users]


def add_tree(scene: Scene, tree: NodeTree) -> None:
    """At the end of the stack or, without a stack, in place of the scene's tree."""
    if HAS_STACK:
        scene.compositor_effects.new("Rushing Place").node_group = tree
    else:
        scene.compositing_node_group = tree


def replace_tree(scene: Scene, old: NodeTree, new: NodeTree | None) -> None:
    if not HAS_STACK:
        scene.compositing_node_group = new
    for entry in [each for each in entries(scene) if each.node_group == old]:
        if new:
            entry.node_group = new
        else:
            scene.compositor_effects.remove(entry)


def is_last(scene: Scene, tree: NodeTree) -> bool:
    """Whether no effect follows it, in a render or in a viewport."""
    shown = [each for each in entries(scene) if each.enable_for_render or each.enable_for_preview]
    trees = [each.node_group for each in shown if each.node_group]
    return tree not in trees or trees[-1] == tree


def move_last(scene: Scene, tree: NodeTree) -> None:
    """Blender moves an entry only by an operator, which a handler must not call."""
    old = next(each for each in entries(scene) if each.node_group == tree)
    kept = {
        name: getattr(old, name) for name in ("name", "enable_for_render", "enable_for_preview")
    }
    active = [each.name for each in entries(scene) if each.is_active]
    add_tree(scene, tree)
    scene.compositor_effects.remove(old)
    for name, value in kept.items():
        setattr(entries(scene)[-1], name, value)
    for entry in [each for each in entries(scene) if each.name in active]:
        entry.is_active = True


def scenes_using(tree: NodeTree) -> list[Scene]:
    """However deep in their groups."""
    return [
        scene
        for scene in bpy.data.scenes
        if any(each.contains_tree(tree) for each in all_trees(scene))
    ]
