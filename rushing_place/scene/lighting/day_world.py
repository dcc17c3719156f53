"""The day's world. Any world that reads `Daylight` will do, and the user's own is kept for them."""

from typing import Any

import bpy
from bpy.types import NodeTree, Scene, World

from ...blender.drivers import Read, drive, scene_path
from ...blender.names import RP_DAY_PART, RP_OWN_WORLD
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ..library import key_of, node_group

_PULSE = "RP Hour"


def reads_daylight(world: World) -> bool:
    return bool(world) and _has_daylight(world.node_tree)


def ensure_world(scene: Scene) -> None:
    if not reads_daylight(scene.world):
        use_world(scene, _new_world())
    elif scene.world.library is None:
        _follow_day(scene.world)


def use_world(scene: Scene, world: World) -> None:
    """Show a world that reads `Daylight`. The user's own comes back with `restore_world`."""
    if not reads_daylight(scene.world) and (scene.world or RP_OWN_WORLD not in scene):
        earlier = scene.get(RP_OWN_WORLD)
        scene[RP_OWN_WORLD] = scene.world
        if earlier and earlier.users == 0:
            earlier.use_fake_user = True
    _replace(scene, world)
    _follow_day(world)


def restore_world(scene: Scene) -> None:
    if RP_OWN_WORLD not in scene:
        return
    own = scene[RP_OWN_WORLD]
    if scene.world is None or reads_daylight(scene.world):
        _replace(scene, own)
    del scene[RP_OWN_WORLD]
    if own and own.users == 0:
        own.use_fake_user = True


def sky_node(scene: Scene) -> Any:
    """The node of the gradient sky, if that is the scene's world."""
    nodes = scene.world.node_tree.nodes if scene.world else ()
    return next((n for n in nodes if n.type == "GROUP" and key_of(n.node_tree) == "day_sky"), None)


def _replace(scene: Scene, world: World) -> None:
    old, scene.world = scene.world, world
    if old and RP_DAY_PART in old and old.users == 0:
        bpy.data.worlds.remove(old)


def _has_daylight(tree: NodeTree) -> bool:
    groups = {node.node_tree for node in tree.nodes if node.type == "GROUP" and node.node_tree}
    return any(key_of(group) == "daylight" or _has_daylight(group) for group in groups)


def _new_world() -> Any:
    world: Any = bpy.data.worlds.new("RP Day Sky")
    world[RP_DAY_PART] = "sky"
    # Its light is even, so there is nothing for Cycles to aim at.
    world.cycles.sampling_method = "NONE"
    builder = TreeBuilder(world.node_tree)
    builder.tree.nodes.clear()
    sky = builder.add("ShaderNodeGroup", node_tree=node_group("day_sky"))
    builder.add("ShaderNodeOutputWorld", {"Surface": sky.outputs[0]})
    arrange(builder.tree)
    return world


def _follow_day(world: World) -> None:
    """EEVEE's viewport takes the world's light again only when the world itself changes."""
    nodes = world.node_tree.nodes
    node = nodes.get(_PULSE) or TreeBuilder(world.node_tree).add(
        "ShaderNodeValue", location=(0, 200)
    )
    node.name, node.label = _PULSE, "Keeps the viewport up to date"
    drive(node.outputs[0], "default_value", -1, "hour", hour=Read(None, scene_path("colour_hour")))
