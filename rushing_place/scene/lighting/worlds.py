"""Showing a world of ours in place of the user's, which comes back when the last of ours goes."""

import bpy
from bpy.types import Node, NodeTree, Scene, World

from ...blender import originals
from ...blender.names import (
    RP_DAY_PART,
    RP_DAY_WORLD_BEFORE_SKY,
    RP_OWN_WORLD,
    RP_SKY,
    RP_WORLD_BEFORE_SKY,
)
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ..library import key_of

DAY, SKY = "day", "sky"


def new_world(name: str, group: NodeTree) -> World:
    world = bpy.data.worlds.new(name)
    # Its light is even, so there is nothing for Cycles to aim at.
    world.cycles.sampling_method = "NONE"
    builder = TreeBuilder(world.node_tree)
    builder.tree.nodes.clear()
    sky = builder.add("ShaderNodeGroup", node_tree=group, width=220)
    builder.add("ShaderNodeOutputWorld", {"Surface": sky.outputs[0]})
    arrange(builder.tree)
    return world


def world_node(scene: Scene, key: str) -> Node | None:
    """The node that has this group of ours, in the scene's world."""
    nodes = scene.world.node_tree.nodes if scene.world else ()
    return next((n for n in nodes if n.type == "GROUP" and key_of(n.node_tree) == key), None)


def hold_world(scene: Scene, feature: str, world: World) -> None:
    _adopt_older_records(scene)
    originals.hold(scene, feature, {"world": world})
    _drop_idle_worlds()


def release_world(scene: Scene, feature: str, *, is_shown: bool) -> None:
    """`is_shown` says that the scene's world is the feature's, though it may be a copy by now."""
    _adopt_older_records(scene)
    originals.release(scene, feature, if_changed=is_shown)
    _drop_idle_worlds()


def _drop_idle_worlds() -> None:
    idle = (world for world in bpy.data.worlds if not world.users)
    bpy.data.batch_remove([world for world in idle if RP_SKY in world or RP_DAY_PART in world])


def _adopt_older_records(scene: Scene) -> None:
    if RP_OWN_WORLD in scene:
        originals.adopt(scene, DAY, "world", scene.pop(RP_OWN_WORLD), scene.world)
    if RP_WORLD_BEFORE_SKY in scene:
        own = scene.pop(RP_WORLD_BEFORE_SKY)
        if days := scene.pop(RP_DAY_WORLD_BEFORE_SKY, None):
            originals.adopt(scene, DAY, "world", own, days)
        originals.adopt(scene, SKY, "world", own, scene.world)
