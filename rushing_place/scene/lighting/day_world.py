"""The day's world. Any world that uses the `Daylight` group will do."""

from bpy.types import Node, NodeTree, Scene, World

from ...blender.drivers import Read, drive, scene_path
from ...blender.names import RP_DAY_PART
from ...blender.tree_builder import TreeBuilder
from ..library import key_of, node_group
from .worlds import DAY, hold_world, new_world, release_world, world_node

_PULSE = "RP Hour"


def reads_daylight(world: World | None) -> bool:
    return world is not None and _has_daylight(world.node_tree)


def ensure_world(scene: Scene) -> None:
    if not reads_daylight(scene.world):
        use_world(scene, _new_world())
    elif scene.world.library is None:
        _follow_day(scene.world)


def use_world(scene: Scene, world: World) -> None:
    """Show a world that reads `Daylight`. The user's own comes back with `restore_world`."""
    hold_world(scene, DAY, world)
    _follow_day(world)


def restore_world(scene: Scene) -> None:
    release_world(scene, DAY, is_shown=reads_daylight(scene.world))


def sky_node(scene: Scene) -> Node | None:
    """The node of the gradient sky, if that is the scene's world."""
    return world_node(scene, "day_sky")


def _has_daylight(tree: NodeTree) -> bool:
    groups = {node.node_tree for node in tree.nodes if node.type == "GROUP" and node.node_tree}
    return any(key_of(group) == "daylight" or _has_daylight(group) for group in groups)


def _new_world() -> World:
    world = new_world("RP Day Sky", node_group("day_sky"))
    world[RP_DAY_PART] = "sky"
    return world


def _follow_day(world: World) -> None:
    """Drive a spare node from the hour. EEVEE's viewport relights only when the world changes."""
    nodes = world.node_tree.nodes
    node = nodes.get(_PULSE) or TreeBuilder(world.node_tree).add(
        "ShaderNodeValue", location=(0, 200)
    )
    node.name, node.label = _PULSE, "Keeps the viewport up to date"
    drive(node.outputs[0], "default_value", -1, "hour", hour=Read(None, scene_path("colour_hour")))
